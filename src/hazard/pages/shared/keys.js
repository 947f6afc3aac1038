/** @import { About, State } from "./replies.js" */
import { parse, randomId } from "./api.js";
import { lostWith, read, remove, storedKeys, write } from "./storage.js";

/**
 * What this device holds for one table.
 * @typedef {object} Keys
 * @property {string | null} host The host's token.
 * @property {Record<string, string>} seats Each seat's token, by its player's name.
 * @property {string | null} pending A name that was sent to sit, with no reply yet.
 * @property {string} title
 * @property {string[]} players
 * @property {boolean} finished
 * @property {string} [kind] This and the next four are missing from what earlier releases kept.
 * @property {string} [challenge]
 * @property {number} [round] The one in play or, once finished, the last.
 * @property {string} [result]
 * @property {import("./scores.js").Best | null} [score] Null if a challenge was given up.
 * @property {number} visited Milliseconds since 1970.
 */

/** The kind of game that is never listed. */
export const LESSON = "Lesson";
const PREFIX = "hazard:";
const SUMMARY = "hazard-summary:";
const NAME = `${PREFIX}name`;
const SECRET = `${PREFIX}secret`;

/**
 * This device's keys to a table; empty ones if it has not been there.
 * @param {string} id
 * @returns {Keys}
 */
export function loadKeys(id) {
  const none = { host: null, pending: null, title: "", players: [], finished: false, visited: 0 };
  const saved = { ...parse(read(PREFIX + id) ?? ""), ...parse(read(SUMMARY + id) ?? "") };
  // No prototype, as a player may be called "constructor".
  return { ...none, ...saved, seats: Object.assign(Object.create(null), saved.seats) };
}

/**
 * Keep a table's keys, and note the visit. Seats are only ever added, as another tab may have some.
 * @param {string} id
 * @param {Partial<Keys>} keys
 */
export function saveKeys(id, keys) {
  const old = loadKeys(id);
  const { host, pending, seats, ...summary } = { ...old, visited: Date.now(), ...keys };
  // Kept apart: a tab that notes a move may not yet see the seat that another has just stored.
  const kept = read(PREFIX + id) ?? "";
  const next = JSON.stringify({ ...parse(kept), host, pending, seats: { ...old.seats, ...seats } });
  if (next !== kept) write(PREFIX + id, next);
  write(SUMMARY + id, JSON.stringify(summary));
}

/** @param {string} id of a table whose keys may last only as long as the tab or the page */
export const keysLostWith = (id) => lostWith(PREFIX + id);

/** @param {string} id */
export function forgetKeys(id) {
  remove(PREFIX + id);
  remove(SUMMARY + id);
}

/**
 * The one place that tells kinds of game apart.
 * @param {About} about
 * @param {State} state
 */
function kindOf({ challenge, dice, lesson }, { seats }) {
  if (lesson) return LESSON;
  if (challenge) return "Challenge";
  if (dice === "real") return "Real dice";
  const people = seats.filter(({ bot }) => !bot).length;
  return people === 1 && seats.length > 1 ? "Against bots" : "With friends";
}

/**
 * What the front page says of a table.
 * @param {About} about
 * @param {State} state
 */
export function summaryOf(about, state) {
  const [{ rules, challenge }, { seats, reckoning, round }] = [about, state];
  return {
    kind: kindOf(about, state),
    challenge: challenge?.name,
    title: challenge?.title ?? rules.title,
    players: seats.map(({ name }) => name),
    finished: Boolean(reckoning),
    round: reckoning ? round - 1 : round,
    result: reckoning?.headline,
  };
}

/** @param {string} purpose for which this device always gives the same secret */
export function secretFor(purpose) {
  if (!read(SECRET)) write(SECRET, randomId());
  return [...`${read(SECRET) ?? randomId()} ${purpose}`].slice(0, 200).join("");
}

/** The tables that this device has been at, latest first. */
export function visitedTables() {
  return [...storedKeys()]
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .map((id) => ({ id, ...loadKeys(id) }))
    .filter((table) => table.visited > 0)
    .sort((a, b) => b.visited - a.visited);
}

/** The last name typed on this device. */
export function loadName() {
  return read(NAME) ?? "";
}

/** @param {string} name */
export function saveName(name) {
  write(NAME, name);
}
