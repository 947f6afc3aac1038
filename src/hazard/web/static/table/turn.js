// Whose move it is, in words, and which of this device's seats should be offered moves.

/** @import { Session } from "./session.js" */
/** @import { Seat } from "./types.js" */
import { backsCaster } from "./bets.js";
import { may } from "./session.js";

/**
 * Faders answer before the caster goes on, so one phone can be worked from top to bottom.
 * @param {Session} session
 * @returns {Seat | undefined}
 */
export function nextSeat({ mine, state }) {
  return (
    mine.find(({ name }) => name !== state.caster && state.awaited.includes(name)) ??
    mine.find((seat) => state.lands_at && seat.name !== state.caster && may(seat, "call-dice")) ??
    mine.find(({ name }) => name === state.caster) ??
    mine.find(({ advice }) => advice) ??
    mine[0]
  );
}

/**
 * Whether a caster should let others answer a bet, rather than be prompted to go on without them.
 * @param {Session} session
 * @param {Seat} seat
 */
export function awaitsCovers({ state, log }, { name, advice }) {
  if (name !== state.caster || state.awaited.includes(name)) return false;
  if (["pass", "withdraw"].includes(advice?.words ?? "")) return true;
  return !state.awaited.length && ["staked", "raised", "covered"].includes(log.at(-1)?.kind ?? "");
}

/**
 * Whether this device, as host, enters the real dice of a caster who cannot.
 * @param {Session} session
 */
export function throwsForCaster({ realDice, host, state, tokens }) {
  const caster = state.seats.find(({ name }) => name === state.caster);
  if (!realDice || !host || !caster || tokens.has(caster.name)) return false;
  return caster.bot ? state.awaited.includes(caster.name) : may(caster, "throw");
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
export function standing({ state, money }, seat) {
  if (state.reckoning) return "";
  if (!seat) return "You are watching.";
  const bets = state.bets.filter(({ player }) => player === seat.name);
  const wins = bets.reduce((sum, bet) => sum + bet.wins, 0);
  if (!wins) return seat.inside ? "You are in." : "";
  if (seat.name === state.caster) return `You stand to win ${money(wins)}.`;
  return `You win ${money(wins)} if the caster ${bets.some(backsCaster) ? "wins" : "loses"}.`;
}
