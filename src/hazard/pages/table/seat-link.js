/** @import { Session } from "./session.js" */
import { deliver } from "../shared/api.js";
import { saveKeys, secretFor } from "../shared/keys.js";
import { confirm } from "./dialogs.js";
import { complain } from "./widgets.js";

/** @type {(session: Session, greet: () => void) => Promise<void>} Take the seat in the address. */
export async function claim(session, greet) {
  const link = new URLSearchParams(location.hash.slice(1));
  const code = link.get("seat");
  if (!code) return;
  const question = session.prose(`Play as ${link.get("name")} on this device?`);
  if (await confirm(question, ["The seat leaves the device that has it now."], "Yes, play here")) {
    try {
      /** @type {import("../shared/replies.js").Seated} */
      const seat = await deliver(`${session.path}/claims`, { code, id: secretFor("link") });
      saveKeys(session.id, { seats: { [seat.name]: seat.token } });
      greet();
    } catch (error) {
      return complain(error);
    }
  }
  history.replaceState(null, "", location.pathname);
}
