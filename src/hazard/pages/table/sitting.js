/** @import { Session } from "./session.js" */
import { byId } from "../shared/dom.js";
import { loadKeys, loadName, saveName } from "../shared/keys.js";
import { MoneyField } from "../shared/money-field.js";
import { takeSeat } from "../shared/seating.js";
import { confirm } from "./dialogs.js";
import { complain, input } from "./widgets.js";

/**
 * Getting a seat: by name, for oneself or a friend on this device, or by another device's link.
 * @param {Session} session
 * @param {() => void} greet which shows the table this device's tokens
 */
export function mountSitting(session, greet) {
  const own = input("join-name");
  const another = input("add-name");

  const purses = ["join-purse", "add-purse"].map(
    (id) => new MoneyField(byId(id), "Purse", session.moneyKind, false),
  );
  let told = "";

  /**
   * @param {string} name
   * @param {MoneyField} [purse]
   */
  async function sit(name, purse, isOwn = !session.mine.length) {
    try {
      // Friends who share the host's device must not carry the host's powers away with them.
      const host = isOwn ? session.keyring.host : null;
      await takeSeat(session.id, name, host, purse?.value || undefined);
      if (purse) purse.value = Number.NaN;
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

  /** The usual purse and, once, what someone who was removed has missed. */
  function draw() {
    const { left } = session.keyring;
    const returning = left.find(({ name }) => name === own.value);
    purses[0].placeholder = returning?.purse || session.about.purse;
    const news = left.flatMap(({ removal }) => removal ?? []).join(" ");
    if (news && news !== told) confirm(["While you were away"], session.prose(news));
    told = news;
  }

  for (const purse of purses) {
    const field = /** @type {HTMLElement} */ (purse.element.parentElement);
    field.hidden = !session.about.rebuy;
    purse.placeholder = session.about.purse;
  }
  own.value = session.keyring.left.at(-1)?.name ?? loadName();
  session.on("draw", draw);
  draw();
  byId("join").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await sit(own.value, purses[0])) saveName(own.value);
  });
  byId("add-player").addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = another.value.trim();
    // The table would take this for a repeat of the request that seated them.
    if (session.tokens.has(name))
      return complain(`that name is taken: ${name} is already at the table`);
    // Cleared at once, so that the next name can be typed while this one is on its way.
    another.value = "";
    another.focus();
    if (!(await sit(name, purses[1], false))) another.value ||= name;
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
