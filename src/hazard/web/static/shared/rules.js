import { api } from "./api.js";

/**
 * @typedef {string | number | boolean | number[]} Value
 * @typedef {Record<string, Value>} Settings
 *
 * @typedef {object} Chosen A rule set and its house rules, as POST /api/tables takes them.
 * @property {string} rules
 * @property {Settings} set
 *
 * @typedef {object} Setting
 * @property {string} key
 * @property {string} label
 * @property {"choice" | "number" | "flag" | "mains"} kind
 * @property {{value: Value, label: string}[]} [options]
 * @property {number} [least]
 * @property {number} [greatest]
 * @property {Record<string, Value[]>} needs It matters only when others have these values.
 *
 * @typedef {object} Choices The reply to GET /api/choices.
 * @property {Record<string, {origin: string, settings: Settings}>} rule_sets
 * @property {Chosen & {bots: number}} quick
 * @property {Record<string, number[]>} dice The named dice, as weights.
 * @property {Setting[]} settings
 *
 * @typedef {object} Described The reply to GET /api/rules.
 * @property {string} base
 * @property {string} title
 * @property {string} origin
 * @property {Settings} settings
 * @property {Settings} house_rules
 * @property {Record<string, string>} sections
 * @property {{main: number, nicks: number[], crabs: number[]}[]} first_throws
 * @property {{main: number, chance: number, against: number, on: number, words: string}[]} prices
 * @property {number} usual_purse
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

/**
 * @param {string} query
 * @returns {Promise<Described>}
 */
export function describeRules(query) {
  return api("GET", `/api/rules?${query}`);
}

/** @param {string} name */
export function ruleSetTitle(name) {
  return name.charAt(0).toUpperCase() + name.slice(1);
}
