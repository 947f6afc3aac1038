/** @import { Challenges, Listed } from "./replies.js" */
import { api } from "./api.js";
import { bestWords } from "./scores.js";

/** @returns {Promise<Challenges>} those on offer on this device's day */
export function fetchChallenges() {
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const asked = api("GET", `/api/challenges?day=${today.slice(0, 10)}`);
  // The server refuses the day of a device whose clock is far out.
  return asked.catch(() => api("GET", "/api/challenges"));
}

/**
 * The first challenge that has no score on this device, with the day's last. All may have one.
 * @param {Challenges} offered
 * @param {string} [played] the name of one to pass over, as it has just been played
 * @returns {Listed | undefined}
 */
export const nextChallenge = ({ challenges, daily }, played) =>
  [...challenges, daily].find(({ name }) => name !== played && !bestWords(name));
