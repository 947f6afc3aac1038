// What a seat is being asked: the words, the big button, and the row of choices above it.

/** @import { Seat } from "../shared/replies.js" */
/** @import { Session } from "./session.js" */
/** @import { Action } from "./widgets.js" */
import { app } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { may, sized } from "./session.js";
import { dialog } from "./widgets.js";

/**
 * @typedef {object} Prompt
 * @property {string} hint
 * @property {Action} [lead] the big button, if there is anything for it to do
 * @property {string} [verb] the move that is being asked for, if play wants one from this device
 * @property {Action[]} [options] the row above the big button
 * @property {boolean} [sizing] whether an amount is being chosen
 * @property {boolean} [pad] whether real dice are wanted
 */

/**
 * @typedef {object} Context
 * @property {Session} session
 * @property {Seat | undefined} seat the seat being played
 * @property {string | null} instead a move that was asked for in place of the advised one
 * @property {(instead: string | null) => void} turnTo
 * @property {(player: string | null, move: string) => void} play
 */

/** @type {Record<string, string>} */
export const LABELS = {
  stake: "Stake",
  cover: "Cover",
  raise: "Raise",
  buy: "Buy",
  take: "Take the bet",
  throw: "Throw",
  in: "I’m in",
  out: "Sit out",
  withdraw: "Withdraw",
  pass: "Pass the box",
  repeat: "Repeat last bets",
};
const WITH_AMOUNTS = ["stake", "cover", "raise", "buy"];
const COSTLY = [...WITH_AMOUNTS, "take", "in", "repeat"];

/**
 * A button that makes a move.
 * @param {Context} context
 * @param {string} move
 * @returns {Action}
 */
export function moving({ session, seat, play }, move, label = "", player = seat?.name ?? null) {
  const [verb, argument] = move.split(" ");
  const sum = WITH_AMOUNTS.includes(verb) && argument ? ` ${session.money(Number(argument))}` : "";
  const usual = verb === "out" && session.state.question ? "No thanks" : LABELS[verb] + sum;
  return {
    key: `${player}: ${move}`,
    label: label || usual,
    run: session.busy ? null : () => play(player, move),
    costs: COSTLY.includes(verb) ? `${player}: ${move}` : undefined,
  };
}

/**
 * @param {Context} context
 * @param {string} verb
 * @param {number[]} [sums] the chips to offer, if not the usual ones
 */
export function sizing(context, verb, sums) {
  const { seat, session } = context;
  const range = sized(seat, verb);
  if (!range || !session.picker) return undefined;
  const { amount, chips } = session.picker.pick(`${seat?.name} ${verb}`, range, sums);
  // An amount that the player has just chosen is no surprise to them.
  const costs = `${seat?.name}: ${verb} ${range.suggested}`;
  const lead = { ...moving(context, `${verb} ${amount}`), costs };
  return { verb, amount, lead, options: chips, sizing: true };
}

/**
 * What the host can do for someone who is awaited but away, so that no table sticks.
 * @param {Context} context
 */
function forAbsent(context) {
  const { host, state, realDice, tokens } = context.session;
  const seat = state.seats.find(
    ({ name, present }) => !present && !tokens.has(name) && state.awaited.includes(name),
  );
  const unsticks = context.seat && !state.clock_started;
  if (!(host || unsticks) || !seat) return undefined;
  const moves = {
    out: `Sit ${seat.name} out`,
    pass: `Pass for ${seat.name}`,
    ...(!realDice && { throw: `Throw for ${seat.name}` }),
  };
  return Object.entries(moves)
    .filter(([move]) => may(seat, move) && (host || move === "pass"))
    .map(([move, label]) => ({ ...moving(context, move, label, seat.name), look: "tempting" }));
}

/** @param {Context} context */
const mains = (context) =>
  (context.seat?.legal ?? [])
    .filter(({ verb }) => verb === "main")
    .map(({ move, argument }) => ({
      ...moving(context, move, `${argument}`),
      name: `Main ${argument}`,
      look: "main",
    }));

/** @typedef {(context: Context) => Prompt | undefined} Question which may not arise */

/** @type {Question} */
function finished({ session }) {
  const lead = { key: "ending", label: "The reckoning", run: () => dialog("ending").showModal() };
  return session.state.reckoning ? { hint: "", lead } : undefined;
}

/** @type {Question} */
function chosenInstead(context) {
  const { price } = context.session.state;
  const asked = sizing(context, context.instead ?? "");
  const odds = price && context.instead !== "buy" ? ` The odds are ${price.words}.` : "";
  return asked && { ...asked, hint: `How much?${odds}` };
}

/** @type {Question} */
function tooFew({ session, seat }) {
  if (!session.state.over || seat?.advice) return undefined;
  const seatMore = { key: "seat", label: "Seat players", run: () => byId("open-menu").click() };
  const share = { key: "invite", label: "Invite friends", run: () => byId("open-share").click() };
  const bot = { key: "bot", label: "Add a bot", run: () => session.ask("POST", "/bots", {}) };
  const broke = session.state.seats.find(({ purse }) => !purse);
  return {
    hint: broke
      ? `${broke.name} has nothing left to bet.`
      : "Play begins when there is someone to bet against.",
    lead: session.realDice || app ? seatMore : share,
    options: session.host ? [bot] : [],
  };
}

/** @type {Question} */
function sameAgain(context) {
  const { state, mine } = context.session;
  const named = state.repeat.map(({ player }) => player);
  if (!context.seat || context.seat.name !== named[0]) return undefined;
  const rest = mine.filter(({ name, purse }) => purse && !named.includes(name));
  const whom = rest.length > 1 ? `${rest.length} others` : rest[0]?.name;
  const asking = whom ? ` Then ask ${whom}.` : "";
  const hint = `The same bets as last round, or a new stake?${asking}`;
  return { hint, verb: "repeat", lead: moving(context, "repeat") };
}

/** @type {Question} */
function realThrow({ session, seat, instead }) {
  const { state, tokens, host, pad } = session;
  const caster = state.caster ?? "";
  const enters = tokens.has(caster) ? seat?.name === caster : host && !seat?.advice;
  const due = instead === "throw" || (enters && state.awaited.includes(caster));
  if (!state.host_throws || !due) return undefined;
  const who = tokens.has(caster) ? "Throw" : `Throw for ${caster}`;
  return {
    hint: pad?.first ? `The first die is ${pad.first}.` : `${who}, then tap the two faces.`,
    verb: "throw",
    lead: { key: "pad", label: `Tap the ${pad?.first ? "second" : "first"} die`, run: null },
    pad: true,
  };
}

/** @type {Question} */
function advised(context) {
  if (!context.seat?.advice) return undefined;
  const { verb, argument, words, about: hint } = context.seat.advice;
  const lead = moving(context, words, verb === "main" ? `Call ${argument} as the main` : "");
  return { hint, verb, lead, options: mains(context), ...sizing(context, verb) };
}

/** @param {Session} session */
function unseated({ keyring, about, money }) {
  const gone = keyring.left.at(-1);
  if (!gone) return "You are watching.";
  const chips = about.rebuy ? "" : ` with ${money(gone.purse)}`;
  const next = gone.purse ? `Sit again${chips}, or watch.` : "No chips, so you are watching.";
  return `You ${gone.removal ? "were removed" : "have left"}. ${next}`;
}

/** @type {(context: Context) => Prompt} */
function waiting({ session, seat }) {
  const skip = { key: "skip", label: "Skip to the result", run: () => session.pace("hurry") };
  return {
    hint: seat ? seat.at_stake || (seat.inside ? "You are in." : "") : unseated(session),
    lead: seat && session.state.may_hurry && !seat.advice ? skip : undefined,
  };
}

/** The first of these that arises is put. */
const QUESTIONS = [finished, chosenInstead, tooFew, sameAgain, realThrow, advised];

/**
 * @param {Context} context
 * @returns {Prompt}
 */
export function promptFor(context) {
  const { state, rolling } = context.session;
  if (state.lands_at || rolling) return waiting(context);
  for (const question of QUESTIONS) {
    const prompt = question(context);
    if (prompt) return prompt;
  }
  return { ...waiting(context), options: forAbsent(context) ?? mains(context) };
}
