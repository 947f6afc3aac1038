import { api } from "../shared/api.js";
import { byId, el, sentence } from "../shared/dom.js";
import { row, table } from "../shared/tables.js";
import "../shared/way-back.js";

/** @import { DescribedRules } from "../shared/replies.js" */

const TOTALS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/** @type {(first: DescribedRules["first_throws"][number], total: number) => HTMLElement} */
function firstThrow({ nicks, crabs }, total) {
  if (nicks.includes(total)) return el("td", { class: "win" }, "win");
  if (crabs.includes(total)) return el("td", { class: "lose" }, "lose");
  const words = el("span", { class: "visually-hidden" }, "chance");
  return el("td", {}, el("span", { "aria-hidden": true }, "·"), words);
}

/** @param {DescribedRules} rules */
function firstThrows({ first_throws }) {
  const rows = first_throws.map((each) =>
    row([each.main, ...TOTALS.map((total) => firstThrow(each, total))]),
  );
  return table(["Main", ...TOTALS], rows, "The first throw wins, loses, or (·) becomes the chance");
}

/** @param {DescribedRules} rules */
function odds({ prices, settings, first_throws }) {
  const chances = TOTALS.filter((total) => prices.some(({ chance }) => chance === total));
  const less =
    settings.stakes === "bank" && settings.bank_cut ? `, less ${settings.bank_cut}%` : "";
  const caption = `What a raise wins to what it risks, on each chance${less}`;
  const rows = first_throws.map(({ main }) => {
    const cells = chances.map((chance) => {
      const price = prices.find((price) => price.main === main && price.chance === chance);
      if (!price) return "–";
      return price.against === price.on ? "evens" : `${price.against} to ${price.on}`;
    });
    return row([main, ...cells]);
  });
  return table(["Main", ...chances], rows, caption);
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
api("GET", `/api/rules${location.search}`).then(show, (error) => {
  byId("fault").textContent = sentence(error);
});
