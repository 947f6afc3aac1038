/** @import { Child } from "./dom.js" */
import { el } from "./dom.js";

/** @typedef {Child | Child[]} Cell what goes in a cell, or a `td`; false leaves the cell out */

/**
 * @param {Cell[]} cells of which the first heads the row
 * @param {string | false} [look] its class
 */
export function row([head, ...cells], look) {
  const data = cells.map((cell) =>
    cell === false || cell instanceof HTMLTableCellElement ? cell : el("td", {}, cell),
  );
  return el("tr", { class: look }, el("th", { scope: "row" }, head), data);
}

/**
 * @param {Child[]} headings
 * @param {HTMLElement[]} rows
 * @param {string} [caption]
 */
export function table(headings, rows, caption) {
  const cells = headings.map((words) => words !== false && el("th", { scope: "col" }, words));
  const head = el("thead", {}, el("tr", {}, cells));
  return el("table", {}, caption && el("caption", {}, caption), head, el("tbody", {}, rows));
}
