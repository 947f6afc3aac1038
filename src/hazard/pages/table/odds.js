/** @import { Session } from "./session.js" */
/** @import { TableOdds } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { row, table } from "../shared/tables.js";
import { fetched } from "./fetched.js";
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
  const odds = fetched(session, "/odds", "odds_seq");
  return () => {
    const { reply, stale, failed } = odds(inSight.has("odds-panel"));
    frame.ariaBusy = `${stale}`;
    if (failed) render(frame, "The odds could not be fetched.");
    else if (reply) render(frame, figures(reply));
  };
}
