import { byId, el } from "../shared/dom.js";

/**
 * A browser's own Print shows only one screen of a frame. So the shell prints a copy of any page
 * that is made for paper, with stylesheets that it has fetched beforehand.
 * @param {HTMLIFrameElement} frame
 */
export function printWhole(frame) {
  /** @type {HTMLLinkElement[]} */
  let styles = [];
  frame.addEventListener("load", () => {
    const sheets = [...(frame.contentDocument?.styleSheets ?? [])];
    const isHandout = sheets.some(({ href }) => href?.endsWith("/handout.css"));
    for (const link of styles) link.remove();
    styles = isHandout
      ? sheets.map(({ href }) => el("link", { rel: "stylesheet", href, media: "print" }))
      : [];
    document.head.append(...styles);
    byId("paper").replaceChildren();
  });
  addEventListener("beforeprint", () => {
    const parts = (styles.length && frame.contentDocument?.body.children) || [];
    byId("paper").replaceChildren(...[...parts].map((part) => document.importNode(part, true)));
  });
}
