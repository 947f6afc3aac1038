/** @import { ShownCard, Odds, ShownSum } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";
import { row, table } from "../shared/tables.js";

/** @param {import("../shared/tables.js").Cell} words */
const small = (words) => el("small", {}, words);

/** @param {string} exact which, if it is too long for a line, breaks at its stroke */
const fraction = (exact) => exact.split(/(?=\/)/).flatMap((part) => [el("wbr"), part]);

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
    const win = [el("b", {}, shown.win), shown.fraction && small(fraction(shown.fraction))];
    return row([[main, isBest && small("best")], win, shown.edge, shown.throws], isBest && "win");
  });
  return table(["Main", "Caster wins", "Edge", "Mean throws"], rows);
}

/**
 * @param {ShownCard | undefined} entry
 * @param {boolean} priced whether to show what a raise pays
 */
function cardCell(entry, priced) {
  if (!entry) return "–";
  const { against, win, pays, edge } = entry.shown;
  const price = priced && el("div", { class: "price" }, small(pays), small(edge));
  return [el("b", {}, against), small(win), price];
}

/** @param {Odds} odds */
function cardTable({ card, mains }) {
  if (!card.length) return [el("p", {}, "These dice never throw a chance.")];
  const columns = Object.keys(mains).map(Number);
  const priced = card.some(({ pays, against }) => pays !== null && pays !== against);
  const chances = [...new Set(card.map(({ chance }) => chance))].sort((a, b) => a - b);
  const rows = chances.map((chance) => {
    const entries = columns.map((main) => card.find((e) => e.main === main && e.chance === chance));
    return row([chance, ...entries.map((entry) => cardCell(entry, priced))]);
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
  const rows = terms.map(({ words, shown }) =>
    row([[words, small(shown.working)], exactly && fraction(shown.fraction), shown.value]),
  );
  rows.push(row(["Sum", exactly && fraction(shown.fraction), shown.total]));
  return el(
    "article",
    {},
    el("h3", {}, main ? `Main ${main}` : "The whole round"),
    el("p", {}, shown.reasoning),
    table(["Way to win", exactly && "Exactly", "Decimal"], rows),
  );
}

/** @param {Odds} odds */
export function showAnswers(odds) {
  byId("headline").replaceChildren(...headline(odds));
  byId("mains").replaceChildren(mainsTable(odds));
  byId("card").replaceChildren(...cardTable(odds));
  byId("sums").replaceChildren(...odds.working.map(working));
}
