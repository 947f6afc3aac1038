import { byId } from "../shared/dom.js";
import { loadName, saveName } from "../shared/keys.js";
import { money } from "../shared/money.js";
import { rulesChooser } from "../shared/rules-chooser.js";
import { openTable } from "./opening.js";

/** @import { Choices } from "../shared/replies.js" */

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Bring the "open a table" form to life.
 * @param {Choices} choices
 * @returns {() => Promise<void>} Opens the table that the form describes.
 */
export function tableForm(choices) {
  const form = /** @type {HTMLFormElement} */ (byId("open"));
  const ending = /** @type {HTMLSelectElement} */ (byId("ending"));
  const [name, purse, turns, target] = ["name", "purse", "turns", "target"].map(input);
  const [shaken, rebuy] = ["shaken", "rebuy"].map(input);
  let kind = "chips";

  const chosen = rulesChooser(choices, "english", (rules) => {
    kind = `${rules.settings.money}`;
    // A default gives way to whatever has been typed.
    purse.defaultValue = `${rules.usual_purse}`;
    refresh();
  });

  function refresh() {
    if (purse.validity.valid) {
      target.min = `${purse.valueAsNumber + 1}`;
      target.defaultValue = `${purse.valueAsNumber * 2}`;
    }
    for (const field of [turns, target]) field.disabled = ending.value !== field.id;
    rebuy.disabled = target.disabled;
    shaken.disabled = new FormData(form).get("dice") === "real";
    for (const field of [turns, target, shaken, rebuy]) {
      field.closest("label")?.toggleAttribute("hidden", field.disabled);
    }
    for (const { id, valueAsNumber: chips } of [purse, target]) {
      const worth = Number.isInteger(chips) ? ` (${money(chips, kind)})` : "";
      byId(`${id}-words`).textContent = kind === "chips" ? "in chips" : `in shillings${worth}`;
    }
  }

  name.defaultValue = loadName();
  form.addEventListener("input", refresh);
  refresh();

  return () => {
    saveName(name.value.trim());
    const dice = shaken.checked && !shaken.disabled ? "shaken" : new FormData(form).get("dice");
    const end = ending.value ? { [ending.value]: input(ending.value).valueAsNumber } : {};
    const chips = { purse: purse.valueAsNumber, rebuy: rebuy.disabled || rebuy.checked };
    return openTable({ ...chosen(), dice, ...chips, ...end }, name.value);
  };
}
