/** @import { Session } from "./session.js" */
import { byId } from "../shared/dom.js";
import { loadName, saveName } from "../shared/keys.js";
import { dialog, input } from "./widgets.js";

/**
 * Taking a seat by name: one's own, or another on the same device.
 * @param {Session} session
 */
export function mountSitting(session) {
  const own = input("join-name");
  const another = input("add-name");
  own.value = loadName();
  byId("join").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await session.sit(own.value)) saveName(own.value);
  });
  byId("add-player").addEventListener("submit", async (event) => {
    event.preventDefault();
    // Cleared at once, so that the next name can be typed while this one is on its way.
    const name = another.value;
    another.value = "";
    another.focus();
    if (!(await session.sit(name))) another.value ||= name;
  });
  if (session.realDice && session.host && session.state.over && !session.state.reckoning) {
    dialog("menu").showModal();
    another.focus();
  }
}
