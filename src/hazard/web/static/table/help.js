/** @import { Session } from "./session.js" */
/** @import { DescribedRules } from "../shared/replies.js" */
import { address } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { rulesQuery } from "../shared/rules.js";
import { dialog } from "./widgets.js";

/** @param {DescribedRules} rules */
function firstThrows({ first_throws }) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) => el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  return el(
    "table",
    {},
    el("caption", {}, "The first throw after the main"),
    row("th", ["Main", "Wins (a nick)", "Loses (crabs)"]),
    ...first_throws.map(({ main, nicks, crabs }) =>
      row("td", [`${main}`, nicks.join(", "), crabs.join(", ")]),
    ),
  );
}

/**
 * How to play by this table's rules, and the links to their card and their odds.
 * @param {Session} session
 */
export function mountHelp({ about: { rules } }) {
  const sections = Object.entries(rules.sections).flatMap(([heading, prose]) => [
    el("h3", {}, heading),
    el("p", {}, prose),
  ]);
  byId("help-text").append(el("p", {}, rules.changes), firstThrows(rules), ...sections);
  byId("open-help").addEventListener("click", () => dialog("help").showModal());

  const query = rulesQuery({ rules: rules.base, set: rules.house_rules });
  for (const link of document.querySelectorAll(".card-link"))
    link.setAttribute("href", address(`/card?${query}`));
  byId("odds-link").setAttribute("href", address(`/odds?${query}`));
}
