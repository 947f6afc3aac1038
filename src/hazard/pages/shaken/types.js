// Only the type checker reads this file.

/** @typedef {Record<string, string>} Hexes secrets or commitments, by seat */

/** @typedef {import("../shared/replies.js").ShakeState} Shake */
/** @typedef {import("../shared/replies.js").ProofJson} Proof */

/**
 * @typedef {object} Held what this page has seen and done in an attempt
 * @property {Shake} shake
 * @property {Hexes} secrets its own
 * @property {string[]} sent the seats whose secrets it has revealed
 * @property {string[]} names
 * @property {unknown} bets
 * @property {number[] | null} dice the throw before
 */

/**
 * @typedef {object} Result an attempt whose proof holds
 * @property {number} attempt
 * @property {number[] | null} faces
 * @property {string | null} caller
 * @property {string[]} missing
 * @property {string[]} shakers
 * @property {boolean} mine whether this page revealed a secret
 * @property {boolean} blamed whether that secret is said to be missing
 */

/**
 * @typedef {object} Memory
 * @property {Held} [held]
 * @property {Held[]} owed pinned attempts whose proofs have yet to be fetched
 * @property {Result} [last]
 * @property {number} blamed
 * @property {string} [failure]
 */

export {};
