// Whose move it is, in words, and which of this device's seats should be offered moves.

/** @import { Session } from "./session.js" */
/** @import { Seat } from "../shared/replies.js" */

/** @param {Session} session */
export function nextSeat({ mine, state }) {
  return state.order.flatMap((name) => mine.filter((seat) => seat.name === name)).at(0);
}

/**
 * Whether this device, as host, enters the real dice of a caster whose seat it does not hold.
 * @param {Session} session
 */
export function throwsForCaster({ host, state, tokens }) {
  return Boolean(host) && state.host_throws && !tokens.has(state.caster ?? "");
}

/** @param {Session} session */
export function whoseMove({ state, rolling, tokens }) {
  if (state.reckoning) return state.reckoning.headline;
  if (state.lands_at || rolling) return "The dice are in the air…";
  if (state.over) return "Waiting for players.";
  const [first, ...rest] = state.awaited;
  if (first && rest.length > 1) return `Waiting for ${first} and ${rest.length} others.`;
  if (first) return `Waiting for ${state.awaited.join(" and ")}.`;
  return tokens.has(state.caster ?? "")
    ? "The others are betting."
    : `${state.caster} has the box.`;
}

/**
 * What a player with nothing to decide has riding on the round.
 * @param {Session} session
 * @param {Seat | undefined} seat
 */
export function atStake({ state, money }, seat) {
  if (state.reckoning) return "";
  if (!seat) return "You are watching.";
  const bets = state.bets.filter(({ player }) => player === seat.name);
  const wins = bets.reduce((sum, bet) => sum + bet.wins, 0);
  if (!wins) return seat.inside ? "You are in." : "";
  if (seat.name === state.caster) return `You stand to win ${money(wins)}.`;
  return `You win ${money(wins)} if the caster ${bets[0].backs_caster ? "wins" : "loses"}.`;
}
