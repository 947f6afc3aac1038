// A page that uses this also links rules-chooser.css.
import { address, api } from "./api.js";
import { byId, capital, el, sentence } from "./dom.js";
import { MoneyField } from "./money-field.js";
import { rulesQuery } from "./rules.js";

/** @import { Choices, DescribedRules, Setting } from "./replies.js" */
/** @import { Chosen, Settings, Value } from "./rules.js" */
/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => Value} read
 * @property {(value: Value) => void} write
 * @property {() => string} [fault] What is wrong with its value, if anything.
 * @property {MoneyField} [sum] Its boxes, if it is a sum of money.
 */

// Messages go below the fields, so that those stay put as the words come and go.
const FRAME = `
  <fieldset>
    <legend>Rules</legend>
    <div id="rule-sets" class="options"></div>
    <p id="origin" class="hint"></p>
  </fieldset>
  <details id="house-rules">
    <summary>House rules <span id="tally" class="hint"></span></summary>
    <div id="settings" class="row"></div>
    <p><button id="usual-rules" type="button">Undo my changes</button></p>
  </details>
  <p id="changes"></p>
  <p id="rules-fault" class="fault" role="alert"></p>
  <details id="play">
    <summary>How these rules play</summary>
    <dl id="prose"></dl>
    <p><a id="card-link" target="_blank">Print these rules as a card</a></p>
  </details>`;

/**
 * Fill #rules with fields for a rule set and house rules, and the server's description of the result.
 * @param {Choices} choices
 * @param {string} initial The rule set to begin with.
 * @param {(rules: DescribedRules) => void} onDescribed Called whenever the choice is a valid one.
 * @param {Settings} [house] The house rules to begin with.
 * @param {(fault: string) => void} [onFault] Shows why a choice is not valid, in place of the chooser.
 * @returns {() => Chosen}
 */
export function rulesChooser(choices, initial, onDescribed, house = {}, onFault = undefined) {
  let base = initial;
  let asked = 0;
  const fields = choices.settings.map((setting) => ({
    ...setting,
    ...(CONTROLS[setting.kind] ?? CONTROLS.choice)(setting),
  }));
  byId("rules").innerHTML = FRAME;
  const [origin, changes, fault, play] = ["origin", "changes", "rules-fault", "play"].map(byId);
  const houseRules = byId("house-rules");
  houseRules.oninput = refresh;
  byId("usual-rules").onclick = () => restore();
  byId("settings").append(...fields.map((field) => field.element));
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
    const kind = `${fields.find(({ key }) => key === "money")?.read()}`;
    for (const field of fields) {
      field.sum?.showIn(kind);
      field.element.hidden = !matters(field);
      for (const box of field.element.querySelectorAll("input")) box.disabled = !matters(field);
    }
    const choice = chosen();
    const changed = Object.keys(choice.set).length;
    byId("tally").textContent = changed ? `(${changed} changed)` : "(none)";
    const turn = ++asked;
    const wrong = fields.find((field) => matters(field) && field.fault?.());
    if (wrong?.fault) return refuse(wrong.fault());
    fault.textContent = "";
    try {
      /** @type {DescribedRules} */
      const rules = await api("GET", `/api/rules?${rulesQuery(choice)}`);
      // Replies can overtake one another.
      if (turn !== asked) return;
      origin.textContent = rules.origin;
      changes.textContent = rules.changes;
      play.hidden = false;
      const sections = Object.entries(rules.sections);
      const prose = sections.flatMap(([head, words]) => [el("dt", {}, head), el("dd", {}, words)]);
      byId("prose").replaceChildren(...prose);
      byId("card-link").setAttribute("href", address(`/card?${rulesQuery(choice)}`));
      onDescribed(rules);
    } catch (error) {
      if (turn === asked) refuse(sentence(error));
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
    return el("label", { class: "option" }, radio, capital(name));
  }

  byId("rule-sets").append(...Object.keys(choices.rule_sets).map(ruleSet));
  restore(house);
  return chosen;
}

/** @type {Record<string, (setting: Setting) => Control>} for each kind of setting */
const CONTROLS = {
  number({ label, least, greatest }) {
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
  },

  money({ label, least, greatest }) {
    const sum = new MoneyField(el("span"), label, "chips");
    sum.limit({ least, greatest });
    return {
      element: el("label", { class: "field" }, label, sum.element),
      sum,
      read: () => sum.value,
      fault: () => sum.fault && `${label}: ${sum.fault}`,
      write(value) {
        sum.value = Number(value);
      },
    };
  },

  choice({ label, options = [] }) {
    const select = el("select", {}, ...options.map((option) => el("option", {}, option.label)));
    return {
      element: el("label", { class: "field" }, label, select),
      read: () => options[select.selectedIndex].value,
      write(value) {
        select.selectedIndex = options.findIndex((option) => option.value === value);
      },
    };
  },

  mains({ label, options = [] }) {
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
  },
};
