/** @import { Session } from "./session.js" */
import { byId, el } from "../shared/dom.js";

/**
 * @param {string} id
 * @param {string} words
 * @param {number[]} totals
 */
function drawTotals(id, words, totals) {
  const marks = totals.length
    ? totals.flatMap((total) => [" ", el("b", {}, String(total))])
    : [" –"];
  byId(id).replaceChildren(el("span", {}, words), ...marks);
}

/**
 * How far the game has gone, which totals decide the round, and why the last one ended.
 * @param {Session} session
 */
export function mountOutlook(session) {
  const { turns, target, rules } = session.about;
  return () => {
    const { outlook, last_round: last, round, turn, reckoning } = session.state;
    const details = [
      rules.title,
      turns && `turn ${Math.min(turn, turns)} of ${turns}`,
      target && `first to ${session.money(target)}`,
    ];
    byId("progress").replaceChildren(
      reckoning ? "Finished" : `Round ${round}`,
      el("span", {}, ` · ${details.filter(Boolean).join(" · ")}`),
    );
    byId("position").textContent = reckoning ? "The game is over." : `${outlook.title}.`;
    byId("otherwise").textContent = reckoning ? "" : outlook.otherwise;
    drawTotals("wins", "Caster wins", reckoning ? [] : outlook.wins);
    drawTotals("losses", "Caster loses", reckoning ? [] : outlook.losses);
    byId("last-round").replaceChildren(
      ...(last ? session.prose(`Last round (${last.caster}): ${last.why}`) : []),
    );
  };
}
