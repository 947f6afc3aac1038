/** @import { Session } from "./session.js" */
/** @import { TableOdds } from "../shared/replies.js" */
import { api } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { row, table } from "../shared/tables.js";
import { inSight } from "./sight.js";

/** @param {TableOdds} odds */
function figures({ win, shown, bets }) {
  const rows = bets.map(({ words, shown }) => row([words, shown.win, shown.pays, shown.edge]));
  return [
    el("p", {}, "The caster wins ", el("b", {}, shown.win), ` (${win}).`),
    rows.length
      ? table(["Bet", "Wins", "Pays", "Edge"], rows)
      : el("p", {}, "No bet is on offer just now."),
  ];
}

/**
 * The caster's chance and the worth of each bet, fetched only while they can be seen.
 * @param {Session} session
 */
export function mount(session) {
  const frame = byId("odds");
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

  return async () => {
    const { main, chance, betting_open, offers } = session.state;
    show();
    const moment = JSON.stringify([main, chance, betting_open, offers]);
    if (!inSight.has("odds-panel") || !session.online || moment === wanted) return;
    wanted = moment;
    frame.ariaBusy = "true";
    const turn = ++asked;
    const odds = await api("GET", `${session.path}/odds`).catch(() => null);
    if (turn !== asked) return;
    held = odds;
    if (odds) return show();
    wanted = ""; // The next change tries again.
    frame.replaceChildren("The odds could not be fetched.");
  };
}
