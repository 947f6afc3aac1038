/** @import { Session } from "./session.js" */
import { api } from "../shared/api.js";

const RETRY_MS = 3000;

/**
 * Follow one of the table's routes. Call the result at each drawing: while the route is `wanted`,
 * it asks once for each state. Until that answer comes, the last one is given as `stale`.
 * @param {Session} session
 * @param {string} route
 * @returns {(wanted: boolean) => {reply: any, stale: boolean, failed: boolean}}
 */
export function fetched(session, route) {
  /** @type {{seq: number, reply: any} | null} its reply is null if there was none */
  let answer = null;
  let asking = false;

  /** @param {number} seq */
  async function ask(seq) {
    asking = true;
    const reply = await api("GET", session.path + route).catch(() => null);
    // The table may be ahead of the dice on this screen, and must not give the throw away.
    const ahead = reply?.seq > seq;
    if (seq === session.state.seq) answer = { seq, reply: ahead ? answer?.reply : reply };
    asking = false;
    session.redraw();
    if (!reply) setTimeout(retry, RETRY_MS);
  }

  function retry() {
    if (answer?.reply === null) answer.seq = -1;
    session.redraw();
  }

  return (wanted) => {
    const stale = answer?.seq !== session.state.seq;
    if (stale && !wanted) answer = null;
    else if (stale && session.online && !asking) ask(session.state.seq);
    return { reply: answer?.reply, stale, failed: answer?.reply === null };
  };
}
