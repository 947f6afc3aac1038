/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * Make an element. Strings become text, never markup, so players' names are safe in it.
 * An on* attribute is a handler; null and false attributes and children are skipped.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} attributes
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (typeof value === "function") Reflect.set(element, name, value);
    // ARIA wants the word "true"; HTML's own flags want only to be present.
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : `${value}`);
  }
  for (const child of children.flat()) {
    if (child == null || child === false) continue;
    element.append(child instanceof Node ? child : `${child}`);
  }
  return element;
}

/**
 * An element that the page is known to have.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} words */
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {unknown} fault an error, or a server's message, which has no capital or full stop */
export function sentence(fault) {
  const text = capital(fault instanceof Error ? fault.message : `${fault}`);
  return !text || /[.!?]$/.test(text) ? text : `${text}.`;
}
