/** @import { Session } from "./session.js" */
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";

/**
 * @param {string} id
 * @param {string} words
 * @param {number[]} totals
 */
function drawTotals(id, words, totals) {
  const marks = totals.length
    ? totals.flatMap((total) => [" ", el("b", {}, String(total))])
    : [" –"];
  render(byId(id), el("span", {}, words), marks);
}

/**
 * How far the game has gone, which totals decide the round, why the last one ended, and any warning.
 * @param {Session} session
 */
export function mountOutlook(session) {
  const { turns, target, rounds, rules, challenge } = session.about;
  return () => {
    const { outlook, last_round: last, round, turn, reckoning, warning, bets } = session.state;
    const progress = [
      reckoning ? "Finished" : `Round ${round}${rounds ? ` of ${rounds}` : ""}`,
      turns && `turn ${Math.min(turn, turns)} of ${turns}`,
      target && `${challenge ? "goal" : "first to"} ${session.money(target)}`,
    ];
    const worth = session.mine[0]?.worth;
    byId("goal").hidden = !target || worth === undefined;
    if (target && worth !== undefined) byId("goal").setAttribute("value", `${worth / target}`);
    render(
      byId("progress"),
      progress.filter(Boolean).join(" · "),
      el("span", {}, ` · ${(challenge ?? rules).title}`),
    );
    render(byId("position"), reckoning ? "The game is over." : `${outlook.title}.`);
    render(byId("otherwise"), reckoning ? "" : outlook.otherwise);
    drawTotals("wins", "Caster wins", reckoning ? [] : outlook.wins);
    drawTotals("losses", "Caster loses", reckoning ? [] : outlook.losses);
    render(byId("warning"), session.prose(warning ?? ""));
    byId("last-round").classList.toggle("stale", bets.length > 0);
    byId("last-round").hidden = !session.state.betting_open;
    render(byId("last-round"), last && session.prose(`Last round (${last.caster}): ${last.why}`));
  };
}
