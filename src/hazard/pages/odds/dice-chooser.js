import { byId, capital, el } from "../shared/dom.js";

const FACES = [1, 2, 3, 4, 5, 6];
const TYPING_MS = 150;
// An empty field is usually about to be filled, so its complaint waits longer.
const EMPTY_MS = 600;

/** @param {string} id of its fieldset */
function die(id) {
  const limits = { type: "number", inputmode: "decimal", min: 0, step: "any", required: true };
  const inputs = FACES.map(() => el("input", limits));
  const labels = inputs.map((input, at) => el("label", {}, FACES[at], input));
  byId(id).append(el("div", {}, labels));
  return {
    read: () => inputs.map((input) => input.value),
    /** @param {(string | number)[]} weights */
    write(weights) {
      for (const [at, input] of inputs.entries()) input.value = `${weights[at] ?? ""}`;
    },
  };
}

/**
 * Fields for the named dice, and for the weights of one die or each.
 * @param {Record<string, number[]>} named
 * @param {string} initial Dice as the API spells them, which only the server judges.
 * @param {() => void} onChange
 * @returns {{chosen: () => string, fault: () => string}}
 */
export function diceChooser(named, initial, onChange) {
  let spelt = initial;
  let fault = "";
  let typing = 0;
  const [first, second] = [die("first-die"), die("second-die")];
  const alike = /** @type {HTMLInputElement} */ (byId("alike"));
  const radios = Object.keys(named).map((name) =>
    el("input", { type: "radio", name: "dice", value: name }),
  );

  /** @param {string} text */
  function write(text) {
    const each = text.toLowerCase().split("/");
    const weights = each.map((one) =>
      Object.hasOwn(named, one) ? named[one] : one.trim().split(/[\s,;]+/),
    );
    first.write(weights[0]);
    second.write(weights[1] ?? weights[0]);
    alike.checked = each.length === 1;
  }

  function draw() {
    byId("second-die").hidden = alike.checked;
    byId("first-legend").textContent = `Weights of the ${alike.checked ? "" : "first die’s "}faces`;
    for (const radio of radios) radio.checked = !fault && radio.value === spelt;
  }

  /** @param {string[]} weights */
  const spell = (weights) =>
    Object.keys(named).find((name) => `${named[name]}` === `${weights}`) ?? `${weights}`;

  byId("dice").oninput = ({ target }) => {
    const picked = radios.find((radio) => radio === target);
    if (picked) write(picked.value);
    if (alike.checked) second.write(first.read());
    const each = [first.read(), second.read()];
    // What is not a number also reads as empty.
    const empty = each.flat().indexOf("");
    const die = alike.checked ? "" : ` of the ${empty < FACES.length ? "first" : "second"} die`;
    fault = empty < 0 ? "" : `Give face ${(empty % FACES.length) + 1}${die} a weight of 0 or more.`;
    if (!fault) spelt = [...new Set(each.map(spell))].join("/");
    clearTimeout(typing);
    typing = window.setTimeout(onChange, fault ? EMPTY_MS : TYPING_MS);
    draw();
  };

  const options = radios.map((radio) =>
    el("label", { class: "option" }, radio, capital(radio.value.replace("-", " "))),
  );
  byId("named-dice").append(...options);
  write(initial);
  draw();
  return { chosen: () => spelt, fault: () => fault };
}
