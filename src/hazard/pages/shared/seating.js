/** @import { Seated } from "./replies.js" */
import { ApiError, deliver } from "./api.js";
import { loadKeys, saveKeys, secretFor } from "./keys.js";

/** As many as one request may show. */
export const MOST_TOKENS = 24;

/**
 * Take a seat, and keep its token. If the reply is lost, asking again gets the same seat.
 * @param {string} id
 * @param {string} name
 * @param {string | null} host the host's token, if this is to be the host's seat
 * @param {number} [purse] if not the usual one
 */
export async function takeSeat(id, name, host, purse) {
  const keys = loadKeys(id);
  const tokens = [...Object.values(keys.seats), keys.host].filter(Boolean).slice(-MOST_TOKENS);
  const body = { name, purse, id: secretFor(name), tokens };
  saveKeys(id, { pending: name });
  try {
    /** @type {Seated} */
    const seat = await deliver(`/api/tables/${id}/seats`, body, host);
    saveKeys(id, { seats: { [seat.name]: seat.token }, pending: null });
  } catch (error) {
    if (error instanceof ApiError && error.status) saveKeys(id, { pending: null });
    throw error;
  }
}
