import { read, write } from "./storage.js";

/** @typedef {{score: number, hinted: boolean}} Best */

/**
 * @param {string} challenge
 * @returns {Best | null}
 */
function bestAt(challenge) {
  const [score, mark] = (read(`hazard-best:${challenge}`) ?? "").split(" ");
  return /^\d+$/.test(score) ? { score: Number(score), hinted: mark === "hinted" } : null;
}

/** @param {string} challenge whose best score on this device is put in words, if it has one */
export function bestWords(challenge) {
  const best = bestAt(challenge);
  return best ? `Your best: ${best.score}${best.hinted ? ", hinted" : ""}` : "";
}

/**
 * Keep a result if it is the best. Any score without a hint is better than any with one.
 * @param {string} challenge
 * @param {Best} result
 */
export function keepScore(challenge, { score, hinted }) {
  const best = bestAt(challenge);
  if (best && (best.hinted === hinted ? best.score >= score : hinted)) return;
  write(`hazard-best:${challenge}`, hinted ? `${score} hinted` : `${score}`);
}
