/** @import { Session } from "./session.js" */
import { api } from "../shared/api.js";

const RETRY_MS = 3000;

/**
 * Follow one of the table's routes. Call the result at each drawing: while the route is `wanted`,
 * it asks once for each version and query. Until a new version comes, the last is `stale`.
 * @param {Session} session
 * @param {string} route
 * @param {"seq" | "money_seq" | "odds_seq"} by the state's key for the version of the answer
 * @returns {(wanted: boolean, query?: string) => {reply: any, stale: boolean, failed: boolean}}
 */
export function fetched(session, route, by) {
  /** @typedef {{version: number, query: string, reply: any}} Answer null is no reply */
  /** @type {Answer | null} */
  let latest = null;
  /** @type {Answer | null} */
  let shown = null;
  let asking = false;

  /**
   * @param {number} version
   * @param {string} query
   */
  async function ask(version, query) {
    asking = true;
    const reply = await api("GET", session.path + route + query).catch(() => null);
    latest = { version, query, reply };
    asking = false;
    session.redraw();
    if (!reply) setTimeout(retry, RETRY_MS);
  }

  function retry() {
    if (!latest?.reply) latest = null;
    session.redraw();
  }

  return (wanted, query = "") => {
    const { seq, [by]: version } = session.state;
    const fits = (/** @type {Answer | null} */ it) => it?.version === version && it.query === query;
    // The table may be ahead of the dice on this screen, and must not give the throw away.
    if (fits(latest) && !(latest?.reply?.seq > seq)) shown = latest;
    if (wanted && !fits(latest) && session.online && !asking) ask(version, query);
    const stale = !fits(shown);
    if (shown?.query !== query || (stale && !wanted)) shown = null;
    return { reply: shown?.reply, stale, failed: shown?.reply === null };
  };
}
