/** @import { Session } from "./session.js" */
import { api } from "../shared/api.js";

const RETRY_MS = 3000;

/**
 * Follow one of the table's routes. Call the result at each drawing: while the route is `wanted`,
 * it asks once for each state and query. Until a new state's answer comes, the last is `stale`.
 * @param {Session} session
 * @param {string} route
 * @returns {(wanted: boolean, query?: string) => {reply: any, stale: boolean, failed: boolean}}
 */
export function fetched(session, route) {
  /** @type {{seq: number, query: string, reply: any} | null} its reply is null if there was none */
  let answer = null;
  let asking = false;

  /**
   * @param {number} seq
   * @param {string} query
   */
  async function ask(seq, query) {
    asking = true;
    const reply = await api("GET", session.path + route + query).catch(() => null);
    // The table may be ahead of the dice on this screen, and must not give the throw away.
    const ahead = reply?.seq > seq;
    if (seq === session.state.seq) answer = { seq, query, reply: ahead ? answer?.reply : reply };
    asking = false;
    session.redraw();
    if (!reply) setTimeout(retry, RETRY_MS);
  }

  function retry() {
    if (answer?.reply === null) answer.seq = -1;
    session.redraw();
  }

  return (wanted, query = "") => {
    if (answer?.query !== query) answer = null;
    const stale = answer?.seq !== session.state.seq;
    if (stale && !wanted) answer = null;
    else if (stale && session.online && !asking) ask(session.state.seq, query);
    return { reply: answer?.reply, stale, failed: answer?.reply === null };
  };
}
