import { byId, el } from "../shared/dom.js";
import { buttons, dialog } from "./widgets.js";

/** Let every dialog be closed by a button, or by a tap outside it. */
export function mountDialogs() {
  for (const each of document.querySelectorAll("dialog")) {
    const look = { type: "button", class: "close plain", "aria-label": "Close" };
    const close = el("button", { ...look, onclick: () => each.close() }, "×");
    each.querySelector("h2")?.after(close);
    each.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = each.getBoundingClientRect();
      if (target === each && (x < left || x > right || y < top || y > bottom)) each.close();
    });
  }
}

/**
 * Put a question, and say whether the answer was `yes`. Without one, it only tells.
 * @param {(Node | string)[]} title
 * @param {(Node | string)[]} words
 * @param {string} [yes]
 * @returns {Promise<boolean>}
 */
export function confirm(title, words, yes) {
  const box = dialog("confirm");
  byId("confirm-title").replaceChildren(...title);
  byId("confirm-words").replaceChildren(...words);
  const no = { key: "no", label: yes ? "Cancel" : "Done", run: () => box.close() };
  const run = () => box.close("yes");
  const agree = yes ? [{ key: yes, label: yes, look: "primary", costs: yes, run }] : [];
  buttons(byId("confirm-actions"), [no, ...agree]);
  box.returnValue = "";
  if (!box.open) box.showModal();
  return new Promise((resolve) => {
    box.onclose = () => resolve(box.returnValue === "yes");
  });
}
