import { byId } from "../shared/dom.js";
import { loadName, saveName } from "../shared/keys.js";
import { MoneyField } from "../shared/money-field.js";
import { rulesChooser } from "../shared/rules-chooser.js";
import { openLesson, openTable } from "./opening.js";

/** @import { Choices } from "../shared/replies.js" */

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Bring the "open a table" form to life.
 * @param {Choices} choices
 * @returns {Record<"submit" | "teach", () => Promise<void>>} Open its table, or a lesson in its rules.
 */
export function tableForm(choices) {
  const form = /** @type {HTMLFormElement} */ (byId("open"));
  const ending = /** @type {HTMLSelectElement} */ (byId("ending"));
  const [name, turns, shaken, rebuy] = ["name", "turns", "shaken", "rebuy"].map(input);
  const kind = `${choices.rule_sets.english.settings.money}`;
  const purse = new MoneyField(byId("purse"), "Purse", kind);
  const target = new MoneyField(byId("target"), "Purse that wins", kind);
  // A default gives way to whatever has been typed.
  const typed = new Set();
  for (const field of [purse, target]) field.element.oninput = () => typed.add(field);

  const chosen = rulesChooser(choices, "english", (rules) => {
    for (const field of [purse, target]) field.showIn(`${rules.settings.money}`);
    if (!typed.has(purse)) purse.value = rules.usual_purse;
    refresh();
  });

  function refresh() {
    if (!purse.fault) {
      target.limit({ least: purse.value + 1 });
      if (!typed.has(target)) target.value = purse.value * 2;
    }
    const targets = [...target.element.querySelectorAll("input"), rebuy];
    for (const field of targets) field.disabled = ending.value !== "target";
    turns.disabled = ending.value !== "turns";
    shaken.disabled = new FormData(form).get("dice") === "real";
    for (const field of [turns, shaken, ...targets]) {
      field.closest("label")?.toggleAttribute("hidden", field.disabled);
    }
  }

  name.defaultValue = loadName();
  form.addEventListener("input", refresh);
  refresh();

  function submit() {
    saveName(name.value.trim());
    const dice = shaken.checked && !shaken.disabled ? "shaken" : new FormData(form).get("dice");
    const end = ending.value
      ? { [ending.value]: turns.disabled ? target.value : turns.valueAsNumber }
      : {};
    const chips = { purse: purse.value, rebuy: rebuy.disabled || rebuy.checked };
    return openTable({ ...chosen(), dice, ...chips, ...end }, name.value);
  }
  return { submit, teach: () => openLesson(chosen()) };
}
