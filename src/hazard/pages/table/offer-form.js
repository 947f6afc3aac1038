/** @import { Session } from "./session.js" */
/** @import { Terms } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";
import { askBots, moveAndClose } from "./bets.js";
import { may, sized } from "./session.js";
import { dialog, input, nameOptions, select } from "./widgets.js";

const HOLD_MS = 5000;

/**
 * The form that offers a side bet, filled in at the server's fair terms.
 * @param {Session} session
 */
export function mount(session) {
  const [by, on] = [select("offer-by"), select("offer-on")];
  const [amount, against] = [input("offer-amount"), input("offer-against")];
  const totals = byId("offer-totals");
  const range = () =>
    sized(
      session.mine.find(({ name }) => name === by.value),
      "offer",
    );
  for (let total = 2; total <= 12; total++) {
    totals.append(
      el("label", {}, el("input", { type: "checkbox", value: String(total) }), String(total)),
    );
  }

  const boxes = [...totals.querySelectorAll("input")];
  const ticked = () =>
    totals.hidden ? [] : boxes.filter((box) => box.checked).map((box) => box.value);

  /** @type {Terms["fair"]} */
  let fair = null;
  let asked = 0;
  // The amounts are for another bet until the terms come, or the player types their own.
  let stale = false;
  let position = "";
  let holding = 0;

  function describe() {
    const unticked = !totals.hidden && !ticked().length;
    boxes[0].setCustomValidity(unticked ? "Tick at least one total." : "");
    const [risk, win] = [amount, against].map((field) =>
      session.money(Math.trunc(field.valueAsNumber) || 0),
    );
    const terms = `Amounts are in ${session.unit}: you risk ${risk} to win ${win}.`;
    byId("offer-terms").textContent = fair ? `${terms} Fair odds are ${fair.join(" to ")}.` : terms;
  }

  /** @param {boolean} refill whether the amounts should change along with the fair odds */
  async function fetchTerms(refill) {
    totals.hidden = on.value !== "next";
    const query = new URLSearchParams({ on: on.value, near: `${range()?.suggested ?? 1}` });
    for (const total of ticked()) query.append("totals", total);
    const turn = ++asked;
    [fair, stale] = [null, stale || refill];
    session.redraw();
    /** @type {Terms | null} */
    const terms = await session.ask("GET", `/terms?${query}`);
    if (!terms || turn !== asked) return;
    fair = terms.fair;
    if (stale) [amount.value, against.value] = [`${terms.amount}`, `${terms.against}`];
    stale = false;
    session.redraw();
  }

  const suggest = () => fetchTerms(true);
  for (const field of [amount, against]) {
    field.addEventListener("input", () => {
      stale = false;
      session.redraw();
    });
  }
  on.addEventListener("change", suggest);
  totals.addEventListener("change", suggest);
  byId("offer").addEventListener("input", describe);
  byId("offer").addEventListener("submit", (event) => {
    event.preventDefault();
    const move = `offer ${amount.value} to ${against.value} on ${on.value} ${ticked().join(" ")}`;
    moveAndClose(session, by.value, move);
  });

  /** Bots wait while the dialog is open, for as long as they go on hearing that it is. */
  function opened() {
    holding = window.setInterval(() => askBots(session, "hold"), HOLD_MS);
    suggest();
  }
  dialog("side").addEventListener("close", () => {
    clearInterval(holding);
    holding = 0;
  });

  return () => {
    const names = session.mine.filter((seat) => may(seat, "offer")).map(({ name }) => name);
    const submit = byId("offer").querySelector("button:not([type=button])");
    submit?.toggleAttribute("data-idle", session.busy || stale);
    const moved = position !== session.state.outlook.title;
    position = session.state.outlook.title;
    if (dialog("side").open && !holding) opened();
    else if (moved && dialog("side").open) fetchTerms(false);
    // While the dice are in the air nothing is legal, but a half-written offer should stay.
    if (session.state.lands_at) return;
    nameOptions(by, names);
    byId("offer").hidden = !names.length;
    byId("offer-by-field").hidden = session.mine.length < 2;
    amount.max = String(range()?.greatest ?? "");
    describe();
  };
}
