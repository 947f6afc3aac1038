// The shapes that the server sends. Only the type checker reads this file.

/**
 * @typedef {{move: string, least: number, greatest: number, step: number, suggested: number}} Sized
 * @typedef {Sized | {move: string}} Legal
 * @typedef {{player: string, kind: string, amount: number, wins: number}} Bet
 * @typedef {{number: number, player: string, taker: string | null, words: string}} Offer
 * @typedef {{rounds: number[], purses: Record<string, (number | null)[]>}} Winnings
 */

/**
 * @typedef {{words: string, shown: {win: string, pays: string, edge: string}}} Worth
 * @typedef {{seq: number, win: string, shown: {win: string}, bets: Worth[]}} TableOdds
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} purse
 * @property {number} net
 * @property {string | null} bot
 * @property {boolean} present
 * @property {boolean} inside
 * @property {Legal[]} legal
 * @property {{words: string, about: string} | null} advice
 */

/**
 * @typedef {object} Reckoning
 * @property {string} headline
 * @property {Record<string, number>} nets
 * @property {number} house
 * @property {string[]} highlights
 * @property {string[]} settlement
 */

/**
 * @typedef {object} State
 * @property {number} seq
 * @property {number} now
 * @property {number} house
 * @property {string | null} caster
 * @property {number | null} main
 * @property {number | null} chance
 * @property {boolean} betting_open
 * @property {boolean} over
 * @property {number} round
 * @property {number} turn
 * @property {Seat[]} seats
 * @property {Bet[]} bets
 * @property {Offer[]} offers
 * @property {{title: string, wins: number[], losses: number[], otherwise: string}} outlook
 * @property {{words: string} | null} price
 * @property {Record<string, [number, number] | undefined> | null} fair
 * @property {string[]} awaited
 * @property {number} turn_timer
 * @property {number | null} deadline
 * @property {number | null} betting_until
 * @property {number | null} lands_at
 * @property {number[] | null} dice
 * @property {{caster: string, won: boolean, why: string, call: string} | null} last_round
 * @property {{player: string, move: string}[]} repeat
 * @property {Reckoning | null} reckoning
 * @property {string | null} rematch
 * @property {import("../shaken/types.js").Shake} shake null unless the dice are shaken
 */

/**
 * @typedef {object} Rules
 * @property {string} base
 * @property {string} title
 * @property {{money: "chips" | "sterling"}} settings
 * @property {import("../shared/rules.js").Settings} house_rules
 * @property {Record<string, string>} sections
 * @property {{main: number, nicks: number[], crabs: number[]}[]} first_throws
 */

/**
 * @typedef {object} About
 * @property {Rules} rules
 * @property {"box" | "real" | "shaken"} dice
 * @property {number} purse
 * @property {Record<string, number>} ways how many of the 36 throws show each total
 * @property {number | null} turns
 * @property {number | null} target
 */

/**
 * @typedef {object} TableEvent
 * @property {string} kind
 * @property {string} call
 * @property {string} [player]
 * @property {number[]} [faces]
 * @property {string | null} [manner]
 * @property {Record<string, number>} [gains]
 * @property {string} [winner]
 * @property {string} [loser]
 */

/**
 * @typedef {object} Change
 * @property {"change"} type
 * @property {State} state
 * @property {string[]} moves
 * @property {TableEvent[]} events
 * @property {string[]} undone
 * @property {import("../shaken/types.js").Proof} [proof]
 */

/**
 * @typedef {{type: "snapshot", state: State, about: About, log: TableEvent[]}} Snapshot
 * @typedef {{type: "presence", state: State, seats: (string | null)[]}} Presence
 * @typedef {Snapshot | Change | Presence} Message
 */

export {};
