/** @import { Choices, DescribedRules, Odds } from "../shared/replies.js" */
import { api } from "../shared/api.js";
import { byId, sentence } from "../shared/dom.js";
import { rulesQuery } from "../shared/rules.js";
import { rulesChooser } from "../shared/rules-chooser.js";
import { showAnswers } from "./answers.js";
import { diceChooser } from "./dice-chooser.js";
import { mountTrial } from "./trial.js";
import "../shared/way-back.js";

const startTrial = mountTrial();
let asked = 0;

/** @param {unknown} error shown in place of figures that are no longer true */
function refuse(error) {
  asked++; // Nor may figures that are still on their way take its place.
  byId("fault").textContent = sentence(error);
  byId("headline").replaceChildren();
  byId("answers").hidden = true;
}

/** @param {string} query */
async function ask(query) {
  const turn = ++asked;
  try {
    /** @type {Odds} */
    const odds = await api("GET", `/api/odds?${query}`);
    // Replies can overtake one another.
    if (turn !== asked) return;
    byId("fault").textContent = "";
    byId("answers").hidden = false;
    showAnswers(odds);
    startTrial(query, odds);
  } catch (error) {
    if (turn === asked) refuse(error);
  }
}

async function start() {
  const address = new URLSearchParams(location.search);
  /** @type {[Choices, DescribedRules | void]} */
  const [choices, linked] = await Promise.all([
    api("GET", "/api/choices"),
    api("GET", `/api/rules?${address}`).catch(refuse),
  ]);
  // A link with bad rules keeps its message until something else is chosen.
  let mayAsk = Boolean(linked);
  let [rules, rulesFault] = ["", ""];

  function update() {
    if (rulesFault || dice.fault()) return refuse(rulesFault || dice.fault());
    if (!rules || !mayAsk) return;
    const spelt = encodeURIComponent(dice.chosen());
    const query = `${rules}&dice=${spelt}`.replace(/%(2C|2F|3D)/g, decodeURIComponent);
    ask(query);
    history.replaceState(null, "", `?${query}`);
  }

  const dice = diceChooser(choices.dice, address.get("dice") ?? "fair", update);
  const onRules = (/** @type {DescribedRules} */ described) => {
    rules = rulesQuery({ rules: described.base, set: described.house_rules });
    rulesFault = "";
    update();
  };
  const onFault = (/** @type {string} */ fault) => {
    rulesFault = fault;
    update();
  };
  rulesChooser(choices, linked?.base ?? "english", onRules, linked?.house_rules, onFault);
  byId("controls").hidden = false;
  byId("controls").addEventListener("input", () => (mayAsk = true), true);
}

byId("print").addEventListener("click", () => print());
start().catch(refuse);
