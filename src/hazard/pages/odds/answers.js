/** @import { ShownCard, Odds, ShownSum } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";

/** @typedef {import("../shared/dom.js").Child} Child */

/** @param {...Child} words */
const rowHead = (...words) => el("th", { scope: "row" }, words);
/** @param {...Child} words */
const small = (...words) => el("small", {}, words);

/** @param {string} exact which, if it is too long for a line, breaks at its stroke */
const fraction = (exact) => exact.split(/(?=\/)/).flatMap((part) => [el("wbr"), part]);

/**
 * @param {Child[]} headings
 * @param {HTMLElement[]} rows
 */
function table(headings, rows) {
  const head = headings.map((words) => el("th", { scope: "col" }, words));
  return el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows));
}

/** @param {Odds} odds */
function headline({ shown }) {
  const more = `An edge of ${shown.edge}. A round takes ${shown.throws} throws on average.`;
  return [
    el("p", { class: "conditions" }, `${shown.rules} ${shown.dice}`),
    el(
      "p",
      { class: "chance" },
      `${shown.how}, the caster wins `,
      shown.fraction && `${shown.fraction}, or `,
      el("b", {}, shown.win),
    ),
    el("p", {}, more),
  ];
}

/** @param {Odds} odds */
function mainsTable({ mains, best }) {
  const rows = Object.entries(mains).map(([main, { shown }]) => {
    const isBest = best.includes(Number(main));
    return el(
      "tr",
      { class: isBest && "best" },
      rowHead(main, isBest && small("best")),
      el("td", {}, el("b", {}, shown.win), shown.fraction && small(...fraction(shown.fraction))),
      el("td", {}, shown.edge),
      el("td", {}, shown.throws),
    );
  });
  return table(["Main", "Caster wins", "Edge", "Mean throws"], rows);
}

/**
 * @param {ShownCard | undefined} entry
 * @param {boolean} priced whether to show what a raise pays
 */
function cardCell(entry, priced) {
  if (!entry) return el("td", {}, "–");
  const { against, win, pays, edge } = entry.shown;
  const price = priced && el("div", { class: "price" }, small(pays), small(edge));
  return el("td", {}, el("b", {}, against), small(win), price);
}

/** @param {Odds} odds */
function cardTable({ card, mains }) {
  if (!card.length) return [el("p", {}, "These dice never throw a chance.")];
  const columns = Object.keys(mains).map(Number);
  const priced = card.some(({ pays, against }) => pays !== null && pays !== against);
  const chances = [...new Set(card.map(({ chance }) => chance))].sort((a, b) => a - b);
  const rows = chances.map((chance) => {
    const entries = columns.map((main) => card.find((e) => e.main === main && e.chance === chance));
    return el("tr", {}, rowHead(chance), ...entries.map((entry) => cardCell(entry, priced)));
  });
  const raises = priced
    ? "In red italics, what a raise pays and its edge."
    : "A raise is paid at just these odds.";
  return [
    table(["Chance", ...columns.map((main) => `Main ${main}`)], rows),
    el(
      "p",
      { class: "hint" },
      "The true odds against the caster, and how often the chance comes before the main. ",
      card[0].pays !== null && raises,
    ),
  ];
}

/** @param {ShownSum} sum */
function working({ main, terms, shown }) {
  // Loaded dice can make fractions too long to read, and then the decimals must serve.
  const exactly = shown.fraction !== "" && terms.every((term) => term.shown.fraction);
  /** @type {(words: Child[], exact: string, decimal: string) => HTMLElement} */
  const row = (words, exact, decimal) =>
    el(
      "tr",
      {},
      rowHead(...words),
      exactly && el("td", {}, fraction(exact)),
      el("td", {}, decimal),
    );
  const rows = terms.map(({ words, shown }) =>
    row([words, small(shown.working)], shown.fraction, shown.value),
  );
  const headings = ["Way to win", ...(exactly ? ["Exactly"] : []), "Decimal"];
  return el(
    "article",
    {},
    el("h3", {}, main ? `Main ${main}` : "The whole round"),
    el("p", {}, shown.reasoning),
    table(headings, [...rows, row(["Sum"], shown.fraction, shown.total)]),
  );
}

/** @param {Odds} odds */
export function showAnswers(odds) {
  byId("headline").replaceChildren(...headline(odds));
  byId("mains").replaceChildren(mainsTable(odds));
  byId("card").replaceChildren(...cardTable(odds));
  byId("sums").replaceChildren(...odds.working.map(working));
}
