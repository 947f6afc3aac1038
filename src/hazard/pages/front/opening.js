/** @import { Choices, Reopened } from "../shared/replies.js" */
import { address, api, app } from "../shared/api.js";
import { keysLostWith, LESSON, saveKeys } from "../shared/keys.js";
import { bestWords } from "../shared/scores.js";
import { takeSeat } from "../shared/seating.js";

const NO_STORAGE =
  "this browser’s storage is blocked or full, so it cannot keep your seat. " +
  "Allow this site’s cookies and data, or clear some space, and reload";

/** @param {string} id of a table, which is another page and must find this device's seat */
function requireKept(id) {
  if (!app && keysLostWith(id) === "page") throw new Error(NO_STORAGE);
}

/**
 * Open a table, sit at it as its host, and go there.
 * @param {object} body
 * @param {string} name
 */
export async function openTable(body, name, bots = 0, route = "/api/tables") {
  const { id, host_token: host } = await api("POST", route, body);
  await takeSeat(id, name, host);
  saveKeys(id, { host });
  requireKept(id);
  for (let added = 0; added < bots; added++) await api("POST", `/api/tables/${id}/bots`, {}, host);
  location.assign(address(`/t/${id}`));
}

/** @param {object} rules a rule set's name and any house rules, or nothing for the usual ones */
export async function openLesson(rules) {
  /** @type {Reopened} */
  const { id, seats } = await api("POST", "/api/lesson", rules);
  saveKeys(id, { seats, kind: LESSON });
  requireKept(id);
  location.assign(address(`/t/${id}`));
}

/** @param {Choices} choices */
export function openQuickGame({ quick: { bots, ...body } }) {
  return openTable(body, "You", bots);
}

/** @param {string} name */
export const openChallenge = (name) =>
  openTable({ retry: Boolean(bestWords(name)) }, "You", 0, `/api/challenges/${name}`);
