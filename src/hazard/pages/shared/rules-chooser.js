// A page that uses this also links rules-chooser.css.
import { address } from "./api.js";
import { el, sentence } from "./dom.js";
import { describeRules, ruleSetTitle, rulesQuery } from "./rules.js";

/** @import { Choices, DescribedRules, Setting } from "./replies.js" */
/** @import { Chosen, Settings, Value } from "./rules.js" */
/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => Value} read
 * @property {(value: Value) => void} write
 * @property {() => string} [fault] What is wrong with its value, if anything.
 */

/**
 * Fields for choosing a rule set and house rules, with the server's description of the result.
 * @param {Choices} choices
 * @param {string} initial The rule set to begin with.
 * @param {(rules: DescribedRules) => void} onDescribed Called whenever the choice is a valid one.
 * @param {Settings} [house] The house rules to begin with.
 * @param {(fault: string) => void} [onFault] Shows why a choice is not valid, in place of the chooser.
 * @returns {{element: HTMLElement, chosen: () => Chosen}}
 */
export function rulesChooser(choices, initial, onDescribed, house = {}, onFault = undefined) {
  let base = initial;
  let asked = 0;
  const fields = choices.settings.map((setting) => ({ ...setting, ...control(setting) }));
  const origin = el("p", { class: "hint origin" });
  const changes = el("p", { class: "changes" });
  const tally = el("span", { class: "hint" });
  const fault = el("p", { class: "fault", role: "alert" });
  const prose = el("dl", { class: "prose" });
  const card = el("a", { target: "_blank" }, "Print these rules as a card");
  const play = el(
    "details",
    {},
    el("summary", {}, "How these rules play"),
    prose,
    el("p", {}, card),
  );
  const reset = el("button", { type: "button", onclick: () => restore() }, "Undo my changes");
  const houseRules = el(
    "details",
    { oninput: refresh },
    el("summary", {}, "House rules ", tally),
    el("div", { class: "fields" }, ...fields.map((field) => field.element)),
    el("p", {}, reset),
  );
  // A browser cannot point at a bad field that is folded away.
  houseRules.addEventListener("invalid", () => houseRules.toggleAttribute("open", true), true);

  /** @returns {Chosen} */
  function chosen() {
    const standard = choices.rule_sets[base].settings;
    const changed = fields.filter((f) => matters(f) && `${f.read()}` !== `${standard[f.key]}`);
    return { rules: base, set: Object.fromEntries(changed.map((f) => [f.key, f.read()])) };
  }

  /** @param {Setting} setting */
  function matters({ needs }) {
    return fields.every(({ key, read }) => !needs[key] || needs[key].includes(`${read()}`));
  }

  /** @param {Settings} set */
  function restore(set = {}) {
    const { settings, origin: words } = choices.rule_sets[base];
    for (const field of fields) field.write(set[field.key] ?? settings[field.key]);
    origin.textContent = Object.keys(set).length ? "" : words;
    refresh();
  }

  /** @param {string} words which take the place of a description that is no longer true */
  function refuse(words) {
    changes.textContent = "";
    play.hidden = true;
    if (onFault) onFault(words);
    else fault.textContent = words;
  }

  async function refresh() {
    for (const field of fields) {
      field.element.hidden = !matters(field);
      field.element.querySelector("input")?.toggleAttribute("disabled", !matters(field));
    }
    const choice = chosen();
    const changed = Object.keys(choice.set).length;
    tally.textContent = changed ? `(${changed} changed)` : "(none)";
    const turn = ++asked;
    const wrong = fields.find((field) => matters(field) && field.fault?.());
    if (wrong?.fault) return refuse(wrong.fault());
    fault.textContent = "";
    try {
      const rules = await describeRules(rulesQuery(choice));
      // Replies can overtake one another.
      if (turn !== asked) return;
      origin.textContent = rules.origin;
      changes.textContent = rules.changes;
      play.hidden = false;
      prose.replaceChildren(...sections(rules));
      card.href = address(`/card?${rulesQuery(choice)}`);
      onDescribed(rules);
    } catch (error) {
      if (turn === asked) refuse(sentence(/** @type {Error} */ (error).message));
    }
  }

  /** @param {string} name */
  function ruleSet(name) {
    const onchange = () => {
      base = name;
      restore();
    };
    const checked = name === base;
    const radio = el("input", { type: "radio", name: "rules", value: name, checked, onchange });
    return el("label", { class: "option" }, radio, ruleSetTitle(name));
  }

  const element = el(
    "div",
    { class: "rules-chooser" },
    el(
      "fieldset",
      {},
      el("legend", {}, "Rules"),
      el("div", { class: "options" }, Object.keys(choices.rule_sets).map(ruleSet)),
      origin,
    ),
    houseRules,
    // Below the fields, so that they stay put as these words come and go.
    changes,
    fault,
    play,
  );
  restore(house);
  return { element, chosen };
}

/** @param {DescribedRules} rules */
function sections(rules) {
  return Object.entries(rules.sections).flatMap(([heading, words]) => [
    el("dt", {}, heading),
    el("dd", {}, words),
  ]);
}

/**
 * @param {Setting} setting
 * @returns {Control}
 */
function control(setting) {
  if (setting.kind === "number") return numberControl(setting);
  return setting.kind === "mains" ? mainsControl(setting) : choiceControl(setting);
}

/**
 * @param {Setting} setting
 * @returns {Control}
 */
function numberControl({ label, least, greatest }) {
  const range = `${least} to ${greatest?.toLocaleString("en-GB")}`;
  const limits = { min: least, max: greatest, required: true };
  const input = el("input", { type: "number", inputmode: "numeric", ...limits });
  return {
    element: el("label", { class: "field" }, label, input),
    read: () => input.valueAsNumber,
    fault: () => (input.validity.valid ? "" : `${label}: give a whole number from ${range}.`),
    write(value) {
      input.value = `${value}`;
    },
  };
}

/**
 * @param {Setting} setting
 * @returns {Control}
 */
function choiceControl({ label, options = [] }) {
  const select = el("select", {}, ...options.map((option) => el("option", {}, option.label)));
  return {
    element: el("label", { class: "field" }, label, select),
    read: () => options[select.selectedIndex].value,
    write(value) {
      select.selectedIndex = options.findIndex((option) => option.value === value);
    },
  };
}

/**
 * @param {Setting} setting
 * @returns {Control}
 */
function mainsControl({ label, options = [] }) {
  const boxes = options.map(({ value }) => el("input", { type: "checkbox", value: `${value}` }));
  const labels = boxes.map((box, i) => el("label", {}, box, options[i].label));
  return {
    element: el("fieldset", { class: "mains" }, el("legend", {}, label), el("div", {}, labels)),
    read: () => boxes.filter((box) => box.checked).map((box) => Number(box.value)),
    fault: () => (boxes.some((box) => box.checked) ? "" : "Allow at least one main."),
    write(value) {
      const mains = /** @type {number[]} */ (value);
      for (const box of boxes) box.checked = mains.includes(Number(box.value));
    },
  };
}
