import { read, storedKeys, write } from "./storage.js";

/** @typedef {{score: number, hinted: boolean}} Best */

const PREFIX = "hazard-best:";

/**
 * @param {string} challenge
 * @returns {Best | null}
 */
function bestAt(challenge) {
  const [score, mark] = (read(PREFIX + challenge) ?? "").split(" ");
  return /^\d+$/.test(score) ? { score: Number(score), hinted: mark === "hinted" } : null;
}

/** Every best score on this device, by its challenge's name. */
export function allBests() {
  const keys = [...storedKeys()].filter((key) => key.startsWith(PREFIX));
  const names = keys.map((key) => key.slice(PREFIX.length)).filter(bestAt);
  return Object.fromEntries(names.map((name) => [name, bestAt(name)]));
}

/** @param {Best} result */
export const scoreWords = ({ score, hinted }) => `${score}${hinted ? ", hinted" : ""}`;

/** @param {string} challenge whose best score on this device is put in words, if it has one */
export function bestWords(challenge) {
  const best = bestAt(challenge);
  return best ? `Your best: ${scoreWords(best)}` : "";
}

/**
 * Keep a result if it is the best, and say whether it was. Any unhinted score beats any hinted.
 * @param {string} challenge
 * @param {Best} result
 */
export function keepScore(challenge, { score, hinted }) {
  const best = bestAt(challenge);
  if (best && (best.hinted === hinted ? best.score >= score : hinted)) return false;
  write(PREFIX + challenge, hinted ? `${score} hinted` : `${score}`);
  return true;
}
