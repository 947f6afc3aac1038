/** @import { Odds, Trial } from "../shared/replies.js" */
import { api } from "../shared/api.js";
import { byId, el, sentence } from "../shared/dom.js";
import { count, trialPlot } from "./plot.js";

const SIZES = [10, 100, 1000, 10_000];

/** The buttons that play rounds. Gives the function that clears the plot for new odds. */
export function mountTrial() {
  /** @type {{query: string, odds: Odds, trial?: Trial} | undefined} */
  let shown;
  let asked = 0;

  function draw() {
    if (shown) byId("plot").replaceChildren(...trialPlot(shown.odds, shown.trial));
    byId("trial").classList.toggle("unplayed", !shown?.trial);
  }

  /** @param {number} rounds */
  async function play(rounds) {
    if (!shown) return;
    const turn = ++asked;
    let trial;
    let words;
    try {
      trial = await api("GET", `/api/odds/trial?${shown.query}&rounds=${rounds}`);
      words =
        `The caster won ${count(trial.wins)} of ${count(rounds)} rounds, or ${trial.percent}, ` +
        `in ${count(trial.throws)} throws. The exact chance is ${shown.odds.shown.win}.`;
    } catch (error) {
      words = sentence(error);
    }
    if (turn !== asked) return;
    shown.trial = trial;
    byId("outcome").textContent = words;
    byId("outcome").classList.toggle("fault", !trial);
    draw();
  }

  for (const rounds of SIZES) {
    const button = { type: "button", class: "primary", onclick: () => play(rounds) };
    byId("plays").append(el("button", button, `Play ${count(rounds)}`));
  }

  return (/** @type {string} */ query, /** @type {Odds} */ odds) => {
    if (query !== shown?.query) {
      asked++;
      shown = { query, odds };
      byId("outcome").textContent = "Play some rounds with these rules and dice, throw by throw.";
      byId("outcome").classList.remove("fault");
    }
    draw();
  };
}
