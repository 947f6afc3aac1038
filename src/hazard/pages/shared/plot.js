// A page that uses this also links plot.css.
import { el } from "./dom.js";

/** @typedef {Record<string, string | number>} Look an element's attributes */

/**
 * Make an element of a drawing.
 * @param {string} tag
 * @param {Look} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * The parts of a plot of so many rounds, between two values. Places are in per cent and only the
 * lines are stretched, so that its words keep their size at any width.
 * @param {number} last
 * @param {number} low
 * @param {number} high
 */
export function axes(last, low, high) {
  const x = (/** @type {number} */ round) => (round / last) * 100;
  const y = (/** @type {number} */ value) => 100 - ((value - low) / (high - low || 1)) * 100;
  /** @type {(points: number[][], look: Look) => Element} */
  const line = (points, look) =>
    svg("polyline", { points: `${points.map(([round, value]) => [x(round), y(value)])}`, ...look });
  /** @type {(value: number, look: string) => Element} */
  const level = (value, look) =>
    line(
      [0, last].map((round) => [round, value]),
      { class: look },
    );
  /** @type {(words: string, round: number, value: number, look: Look) => Element} */
  const text = (words, round, value, look) =>
    svg("text", { x: `${x(round)}%`, y: `${y(value)}%`, ...look }, words);
  return { x, y, line, level, text };
}

/** @type {(label: string, lines: Element[], marks: Element[]) => Element} */
export function plot(label, lines, marks) {
  const stretched = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  const look = { class: "plot", role: "img", "aria-label": label };
  return svg("svg", look, svg("svg", stretched, ...lines), ...marks);
}

/** @param {[Look, ...import("./dom.js").Child[]][]} entries each line's look, and its words */
export function key(entries) {
  const items = entries.map(([look, ...words]) => {
    const stroke = svg("polyline", { points: "0,4 14,4", ...look });
    return el("li", {}, svg("svg", { viewBox: "0 0 14 8", "aria-hidden": "true" }, stroke), words);
  });
  return el("ul", { class: "key row" }, items);
}
