/** @import { Session } from "./session.js" */
/** @import { TableOdds } from "../shared/replies.js" */
import { api } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";

/** @param {TableOdds} odds */
function figures({ win, shown, bets }) {
  const head = ["Bet", "Wins", "Pays", "Edge"].map((words) => el("th", { scope: "col" }, words));
  const rows = bets.map(({ words, shown: { win, pays, edge } }) => {
    const cells = [win, pays, edge].map((figure) => el("td", {}, figure));
    return el("tr", {}, el("th", { scope: "row" }, words), cells);
  });
  return [
    el("p", {}, "The caster wins ", el("b", {}, shown.win), ` (${win}).`),
    rows.length
      ? el("table", {}, el("tr", {}, head), rows)
      : el("p", {}, "No bet is on offer just now."),
  ];
}

/**
 * The caster's chance and the worth of each bet, fetched only while they can be seen.
 * @param {Session} session
 */
export function mountOdds(session) {
  const frame = byId("odds");
  let visible = false;
  let wanted = "";
  let asked = 0;
  /** @type {TableOdds | null} */
  let held = null;

  function show() {
    // The server may be ahead of the dice on this screen, and must not give the throw away.
    if (!held || held.seq > session.state.seq) return;
    frame.replaceChildren(...figures(held));
    frame.ariaBusy = "false";
    held = null;
  }

  async function draw() {
    const { main, chance, betting_open, offers, reckoning } = session.state;
    byId("odds-panel").hidden = Boolean(reckoning);
    show();
    const moment = JSON.stringify([main, chance, betting_open, offers]);
    if (!visible || !session.online || moment === wanted) return;
    wanted = moment;
    frame.ariaBusy = "true";
    const turn = ++asked;
    const odds = await api("GET", `${session.path}/odds`).catch(() => null);
    if (turn !== asked) return;
    held = odds;
    if (odds) return show();
    wanted = ""; // The next change tries again.
    frame.replaceChildren("The odds could not be fetched.");
  }

  new IntersectionObserver((entries) => {
    visible = entries[entries.length - 1].isIntersecting;
    draw();
  }).observe(byId("odds-panel"));
  return draw;
}
