/** @import { DescribedRules } from "./replies.js" */

/**
 * @typedef {DescribedRules["settings"]} Settings
 * @typedef {Settings[string]} Value
 * @typedef {{rules: string, set: Settings}} Chosen Rules as POST /api/tables takes them.
 */

/**
 * The query that names these rules to /api/rules and /card.
 * @param {Chosen} chosen
 */
export function rulesQuery({ rules, set }) {
  const query = new URLSearchParams({ rules });
  for (const [key, value] of Object.entries(set)) query.append("set", `${key}=${value}`);
  return query.toString();
}
