/** @import { Choices } from "../shared/replies.js" */
/** @import { Chosen } from "../shared/rules.js" */
import { api } from "../shared/api.js";
import { saveKeys } from "../shared/keys.js";
import { takeSeat } from "../shared/seating.js";

/**
 * Open a table, sit at it as its host, and go there.
 * @param {Chosen & Record<string, unknown>} body
 * @param {string} name
 * @param {number} bots
 */
export async function openTable(body, name, bots = 0) {
  const { id, host_token: host } = await api("POST", "/api/tables", body);
  await takeSeat(id, name, host);
  saveKeys(id, { host });
  for (let added = 0; added < bots; added++) await api("POST", `/api/tables/${id}/bots`, {}, host);
  location.assign(`/t/${id}`);
}

/**
 * Nobody is kept waiting in a game against bots, so it has no turn timer.
 * @param {Choices} choices
 */
export function openQuickGame({ quick: { rules, set, bots } }) {
  return openTable({ rules, set, turn_timer: 0 }, "You", bots);
}
