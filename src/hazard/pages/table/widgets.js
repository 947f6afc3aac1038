import { byId, el, sentence } from "../shared/dom.js";

/**
 * @typedef {object} Action
 * @property {string} key what makes it the same button from one drawing to the next
 * @property {string} label
 * @property {(() => unknown) | null} run null while it cannot be used
 * @property {string} [look] its classes
 * @property {string} [name] its accessible name, where the label is not enough
 * @property {boolean} [pressed]
 */

const NOTICE_MS = 5000;
/** @type {WeakMap<Element, Action>} */
const actions = new WeakMap();
let noticeTimer = 0;

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const select = (id) => /** @type {HTMLSelectElement} */ (byId(id));
/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));
/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const isStill = () => document.hidden || matchMedia("(prefers-reduced-motion)").matches;

/**
 * Make the children match a list, keeping the node of each key: focus and fingers stay put.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => HTMLElement} create
 * @param {(node: HTMLElement, item: T, at: number) => void} [update]
 */
export function sync(parent, items, keyOf, create, update) {
  const keys = items.map(keyOf);
  const kept = new Map();
  for (const node of [...parent.children]) {
    const key = node.getAttribute("data-key") ?? "";
    if (keys.includes(key)) kept.set(key, node);
    else node.remove();
  }
  items.forEach((item, at) => {
    const node = kept.get(keys[at]) ?? create(item);
    node.dataset.key = keys[at];
    if (parent.children[at] !== node) parent.insertBefore(node, parent.children[at] ?? null);
    update?.(node, item, at);
  });
}

/**
 * A row of buttons.
 * @param {Element} parent
 * @param {Action[]} list
 */
export function buttons(parent, list) {
  const create = () => {
    const node = el("button", { type: "button" });
    node.addEventListener("click", () => actions.get(node)?.run?.());
    return node;
  };
  sync(
    parent,
    list,
    ({ key }) => key,
    create,
    (node, action) => {
      actions.set(node, action);
      if (node.textContent !== action.label) node.textContent = action.label;
      node.className = action.look ?? "";
      attribute(node, "aria-label", action.name);
      attribute(node, "aria-pressed", action.pressed);
      node.toggleAttribute("data-idle", !action.run);
    },
  );
}

/**
 * @param {Element} node
 * @param {string} name
 * @param {string | boolean | undefined} value
 */
function attribute(node, name, value) {
  if (value === undefined) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
}

/**
 * A list of lines, each with its own buttons.
 * @param {Element} parent
 * @param {{key: string, text: (Node | string)[], actions: Action[]}[]} list
 */
export function rows(parent, list) {
  const create = () => el("li", {}, el("span"), el("span", { class: "actions" }));
  sync(
    parent,
    list,
    ({ key }) => key,
    create,
    (node, row) => {
      const [text, tools] = node.children;
      text.replaceChildren(...row.text);
      buttons(tools, row.actions);
    },
  );
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string[]} names
 */
export function nameOptions(menu, names) {
  sync(menu, names, String, (name) => new Option(name, name));
}

/** @param {unknown} error shown above everything else, an open dialog included */
export function complain(error) {
  const notice = byId("notice");
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(notice);
  notice.textContent = sentence(error instanceof Error ? error.message : String(error));
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}
