/** @import { Session } from "./session.js" */
/** @import { DescribedRules } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";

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
 * How to play by this table's rules.
 * @param {Session} session
 */
export function mount({ about: { rules } }) {
  const sections = Object.entries(rules.sections).flatMap(([heading, prose]) => [
    el("h3", {}, heading),
    el("p", {}, prose),
  ]);
  byId("help-text").append(el("p", {}, rules.changes), firstThrows(rules), ...sections);
  return () => {};
}
