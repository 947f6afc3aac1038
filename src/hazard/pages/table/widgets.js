import { byId, el, sentence } from "../shared/dom.js";
import { render } from "../shared/render.js";

/**
 * @typedef {object} Action
 * @property {string} key what makes it the same button from one drawing to the next
 * @property {string} label
 * @property {(() => unknown) | null} run null while it cannot be used
 * @property {string} [look] its classes
 * @property {string} [name] its accessible name, where the label is not enough
 * @property {boolean} [pressed]
 * @property {string} [costs] the bet that it makes: see `shared/taps.js`
 * @property {boolean} [again] whether a second tap straight after the first is meant
 */

const NOTICE_MS = 5000;
let noticeTimer = 0;
const dismiss = () => byId("notice").replaceChildren();

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const select = (id) => /** @type {HTMLSelectElement} */ (byId(id));
/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));
/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const isStill = () => document.hidden || matchMedia("(prefers-reduced-motion)").matches;

/** @param {Action} action */
function button({ key, label, run, look, name, pressed, costs, again }) {
  const aria = { "aria-label": name, "aria-pressed": pressed?.toString() };
  const own = { "data-key": key, "data-idle": !run, class: look, onclick: () => void run?.() };
  const guard = { "data-costs": costs, "data-again": again };
  return el("button", { type: "button", ...aria, ...own, ...guard }, label);
}

/**
 * A row of buttons.
 * @param {Element} parent
 * @param {Action[]} list
 */
export function buttons(parent, list) {
  render(parent, list.map(button));
}

/**
 * A list of lines, each with its own buttons.
 * @param {Element} parent
 * @param {{key: string, text: (Node | string)[], actions: Action[]}[]} list
 */
export function rows(parent, list) {
  const lines = list.map(({ key, text, actions }) => {
    const tools = el("span", { class: "actions" }, actions.map(button));
    return el("li", { "data-key": key }, el("span", {}, text), tools);
  });
  render(parent, lines);
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string[]} names
 */
export function nameOptions(menu, names) {
  const options = names.map((name) => el("option", { "data-key": name, value: name }, name));
  render(menu, options);
}

/** @param {unknown} error shown above everything else, an open dialog included */
export function complain(error) {
  const notice = byId("notice");
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(notice);
  notice.textContent = sentence(error);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(dismiss, NOTICE_MS);
  // Otherwise it would seem to refuse the correction too.
  addEventListener("input", dismiss, { once: true });
}
