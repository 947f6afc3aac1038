/** @import { Session } from "./session.js" */
import { byId, el } from "../shared/dom.js";
import { row, table } from "../shared/tables.js";

const LEAD = [
  "The ",
  el("em", {}, "caster"),
  " holds the box and bets on the throw of two dice. The big button is always a sensible move,",
  " and the totals that win and lose are shown under the table.",
];

/**
 * How to play by this table's rules.
 * @param {Session} session
 */
export function mount({ about: { rules, challenge, always_in } }) {
  const sections = Object.entries(rules.sections).flatMap(([heading, prose]) => [
    el("h3", {}, heading),
    el("p", {}, prose),
  ]);
  const rows = rules.first_throws.map(({ main, nicks, crabs }) =>
    row([main, nicks.join(", "), crabs.join(", ")]),
  );
  const headings = ["Main", "Wins (a nick)", "Loses (crabs)"];
  const firstThrows = table(headings, rows, "The first throw after the main");
  const parts = challenge || always_in ? [...sections, firstThrows] : [firstThrows, ...sections];
  byId("help-text").append(el("p", {}, rules.changes), ...parts);
  // In a challenge, no move is advised.
  if (!challenge) byId("help-shaken").before(el("p", {}, LEAD));
}
