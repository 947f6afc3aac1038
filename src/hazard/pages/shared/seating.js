/** @import { Seated } from "./replies.js" */
import { ApiError, deliver } from "./api.js";
import { saveKeys, secretFor } from "./keys.js";

/**
 * Take a seat, and keep its token. If the reply is lost, asking again gets the same seat.
 * @param {string} id
 * @param {string} name
 * @param {string | null} host the host's token, if this is to be the host's seat
 */
export async function takeSeat(id, name, host) {
  saveKeys(id, { pending: name });
  try {
    /** @type {Seated} */
    const seat = await deliver(`/api/tables/${id}/seats`, { name, id: secretFor(name) }, host);
    saveKeys(id, { seats: { [seat.name]: seat.token }, pending: null });
  } catch (error) {
    if (error instanceof ApiError && error.status) saveKeys(id, { pending: null });
    throw error;
  }
}
