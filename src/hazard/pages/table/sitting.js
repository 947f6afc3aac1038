/** @import { Session } from "./session.js" */
import { byId } from "../shared/dom.js";
import { loadKeys, loadName, saveName } from "../shared/keys.js";
import { takeSeat } from "../shared/seating.js";
import { complain, input } from "./widgets.js";

/**
 * Getting a seat: by name, for oneself or a friend on this device, or by another device's link.
 * @param {Session} session
 * @param {() => void} greet which shows the table this device's tokens
 */
export function mountSitting(session, greet) {
  const own = input("join-name");
  const another = input("add-name");

  /** @param {string} name */
  async function sit(name, isOwn = !session.mine.length) {
    try {
      // Friends who share the host's device must not carry the host's powers away with them.
      await takeSeat(session.id, name, isOwn ? session.keyring.host : null);
      greet();
      return true;
    } catch (error) {
      complain(error);
      return false;
    }
  }

  function followLink() {
    if (location.hash)
      import("./seat-link.js").then(({ claim }) => claim(session, greet), complain);
  }

  own.value = loadName();
  byId("join").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await sit(own.value)) saveName(own.value);
  });
  byId("add-player").addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = another.value;
    if (session.tokens.has(name)) return complain(`${name} is already at the table`);
    // Cleared at once, so that the next name can be typed while this one is on its way.
    another.value = "";
    another.focus();
    if (!(await sit(name, false))) another.value ||= name;
  });
  addEventListener("hashchange", followLink);
  followLink();

  const { pending } = loadKeys(session.id);
  if (pending) sit(pending);
  const { seats, clock_started, reckoning } = session.state;
  if (session.realDice && session.host && seats.length < 2 && !clock_started && !reckoning) {
    byId("open-menu").click();
    another.focus();
  }
}
