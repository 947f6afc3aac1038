/** @import { Child } from "./dom.js" */
import { el } from "./dom.js";

/** The tap guard marks the buttons on the page, and a fresh one knows nothing of that. */
const GUARDED = "aria-disabled";

/** @param {Node} node */
const identity = (node) => `${node.nodeName} ${node instanceof HTMLElement && node.dataset.key}`;

/**
 * Make an element's children look like freshly built ones, touching only what differs, so that
 * focus and fingers stay put and a screen reader repeats nothing. A child is patched if a new one
 * has its tag and its `data-key`, if any.
 * @param {Element} parent
 * @param {...(Child | Child[])} children as for `el`
 */
export function render(parent, ...children) {
  patchChildren(parent, el("div", {}, ...children));
}

/**
 * @param {Element} parent
 * @param {Element} model
 */
function patchChildren(parent, model) {
  const spare = [...parent.childNodes];
  const nodes = [...model.childNodes].map((fresh) => {
    const at = spare.findIndex((old) =>
      old instanceof Text ? old.isEqualNode(fresh) : identity(old) === identity(fresh),
    );
    if (at < 0) return fresh;
    const [old] = spare.splice(at, 1);
    if (!(old instanceof Text))
      patch(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (fresh));
    return old;
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function patch(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === GUARDED || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    // The content security policy refuses a style that is set as an attribute.
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  patchChildren(old, fresh);
}
