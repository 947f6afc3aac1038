import { byId, el, sentence } from "../shared/dom.js";
import { describeRules } from "../shared/rules.js";

/** @import { DescribedRules } from "../shared/replies.js" */

const TOTALS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/**
 * A table with a row for each main.
 * @param {DescribedRules} rules
 * @param {string} caption
 * @param {number[]} columns
 * @param {(row: DescribedRules["first_throws"][number], column: number) => HTMLElement} cell
 */
function byMain(rules, caption, columns, cell) {
  const heads = ["Main", ...columns].map((head) => el("th", { scope: "col" }, head));
  const rows = rules.first_throws.map((row) =>
    el("tr", {}, el("th", { scope: "row" }, row.main), ...columns.map((c) => cell(row, c))),
  );
  const head = el("thead", {}, el("tr", {}, heads));
  return el("table", {}, el("caption", {}, caption), head, el("tbody", {}, rows));
}

/** @param {DescribedRules} rules */
function firstThrows(rules) {
  const caption = "The first throw wins, loses, or (·) becomes the chance";
  return byMain(rules, caption, TOTALS, ({ nicks, crabs }, total) => {
    if (nicks.includes(total)) return el("td", { class: "win" }, "win");
    if (crabs.includes(total)) return el("td", { class: "lose" }, "lose");
    const words = el("span", { class: "visually-hidden" }, "chance");
    return el("td", {}, el("span", { "aria-hidden": true }, "·"), words);
  });
}

/** @param {DescribedRules} rules */
function odds(rules) {
  const chances = TOTALS.filter((total) => rules.prices.some(({ chance }) => chance === total));
  const { stakes, bank_cut: cut } = rules.settings;
  const less = stakes === "bank" && cut ? `, less ${cut}%` : "";
  const caption = `What a raise wins to what it risks, on each chance${less}`;
  return byMain(rules, caption, chances, ({ main }, chance) => {
    const price = rules.prices.find((price) => price.main === main && price.chance === chance);
    if (!price) return el("td", {}, "–");
    return el("td", {}, price.against === price.on ? "evens" : `${price.against} to ${price.on}`);
  });
}

/** @param {DescribedRules} rules */
function show(rules) {
  document.title = `Hazard: ${rules.title}`;
  byId("title").textContent = rules.title;
  byId("origin").textContent = rules.origin;
  byId("changes").textContent = rules.changes;
  byId("tables").append(firstThrows(rules), rules.prices.length ? odds(rules) : "");
  for (const [heading, words] of Object.entries(rules.sections)) {
    byId("sections").append(el("section", {}, el("h2", {}, heading), el("p", {}, words)));
  }
  byId("print").hidden = false;
}

byId("print").addEventListener("click", () => print());
describeRules(location.search.slice(1)).then(show, (error) => {
  byId("fault").textContent = sentence(error.message);
});
