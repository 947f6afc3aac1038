/** @import { Session } from "./session.js" */
/** @import { Terms } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";
import { MoneyField } from "../shared/money-field.js";
import { render } from "../shared/render.js";
import { moveAndClose } from "./bets.js";
import { fetched } from "./fetched.js";
import { sized } from "./session.js";
import { dialog, nameOptions, select } from "./widgets.js";

/**
 * The form that offers a side bet, filled in at the server's terms until the player types others.
 * @param {Session} session
 */
export function mount(session) {
  const [by, on] = [select("offer-by"), select("offer-on")];
  const amount = new MoneyField(byId("offer-amount"), "I put up", session.moneyKind);
  const against = new MoneyField(byId("offer-against"), "The taker puts up", session.moneyKind);
  const [totals, submit] = [byId("offer-totals"), byId("offer-submit")];
  for (let total = 2; total <= 12; total++) {
    totals.append(
      el("label", {}, el("input", { type: "checkbox", value: String(total) }), String(total)),
    );
  }
  const boxes = [...totals.querySelectorAll("input")];
  const ticked = () =>
    totals.hidden ? [] : boxes.filter((box) => box.checked).map((box) => box.value);
  const followTerms = fetched(session, "/terms", "seq");
  let typed = false;

  byId("offer").addEventListener("input", ({ target }) => {
    const isSum = target instanceof Element && Boolean(target.closest(".money"));
    typed = isSum || (typed && target === by);
    session.redraw();
  });
  byId("offer").addEventListener("submit", (event) => {
    event.preventDefault();
    const move = `offer ${amount.value} to ${against.value} on ${on.value} ${ticked().join(" ")}`;
    moveAndClose(session, by.value, move);
  });
  dialog("side").addEventListener("close", () => {
    typed = false;
  });

  /** @param {number} near */
  function query(near) {
    const asked = new URLSearchParams({ on: on.value, near: `${near}` });
    for (const total of ticked()) asked.append("totals", total);
    if (typed) asked.append("amount", `${amount.value}`);
    if (typed) asked.append("against", `${against.value}`);
    return `?${asked}`;
  }

  return () => {
    const { mine, state, money } = session;
    // While the dice are in the air nothing is legal, but a half-written offer should stay.
    const makers = mine.filter((seat) =>
      state.lands_at ? seat.name !== state.caster : sized(seat, "offer"),
    );
    nameOptions(
      by,
      makers.map(({ name }) => name),
    );
    byId("offer").hidden = !makers.length;
    byId("offer-by-field").hidden = mine.length < 2;
    totals.hidden = on.value !== "next";
    const unticked = !totals.hidden && !ticked().length;
    boxes[0].setCustomValidity(unticked ? "Tick at least one total." : "");
    const range = sized(
      makers.find(({ name }) => name === by.value),
      "offer",
    );
    amount.limit({ greatest: range?.greatest });
    const fault = typed ? amount.fault || against.fault : "";
    const wanted = dialog("side").open && Boolean(range) && !fault;
    /** @type {Terms | null | undefined} */
    const terms = followTerms(wanted, query(range?.suggested ?? 1)).reply;
    if (terms && !typed) [amount.value, against.value] = [terms.amount, terms.against];
    const [risk, win] = [amount, against].map((field) => money(field.value || 0));
    const told = fault || `You risk ${risk} to win ${win}. ${terms?.verdict ?? ""}`;
    render(byId("offer-terms"), session.prose(range ? told : "The dice are in the air…"));
    submit.toggleAttribute("data-idle", session.busy || !range || !(typed || terms));
    submit.dataset.costs = typed ? "" : `${amount.value} to ${against.value}`;
  };
}
