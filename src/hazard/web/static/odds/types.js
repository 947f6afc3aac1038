// The shapes that the server sends. Only the type checker reads this file.

/**
 * @typedef {{win: string, edge: string, throws: string}} Figures
 * @typedef {{win: string, against: string, pays: string | null, edge: string | null}} Prices
 * @typedef {Prices & {main: number, chance: number, shown: Prices}} CardEntry
 * @typedef {{words: string, working: string, value: string, shown: {value: string}}} Term
 * @typedef {{round: number, rate: number, low: number, high: number}} Point
 * @typedef {{rounds: number, wins: number, throws: number, percent: string, points: Point[]}} Trial
 *
 * @typedef {object} Sum
 * @property {number | null} main
 * @property {string} reasoning
 * @property {Term[]} terms
 * @property {string} total
 * @property {{total: string}} shown
 *
 * @typedef {object} Odds The reply to GET /api/odds.
 * @property {string} win
 * @property {number} decimal
 * @property {number[]} best
 * @property {Figures & {conditions: string, how: string}} shown
 * @property {Record<string, Figures & {shown: Figures}>} mains
 * @property {CardEntry[]} card
 * @property {Sum[]} working
 */

export {};
