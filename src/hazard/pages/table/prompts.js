// What the controls offer at each moment. Every move comes from the server's list of legal ones.

/** @import { Sized } from "../shared/messages.js" */
/** @import { Seat } from "../shared/replies.js" */
/** @import { AmountPicker } from "./amount.js" */
/** @import { Session } from "./session.js" */
/** @import { Action } from "./widgets.js" */
import { app } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { openSideBets } from "./bets.js";
import { may, sized } from "./session.js";
import { invite } from "./share.js";
import { dialog } from "./widgets.js";

/**
 * @typedef {object} Prompt
 * @property {string} hint
 * @property {Action} [lead] the one big button
 * @property {Action[]} [options] the row above it
 * @property {Action[]} [others] the row below it
 * @property {Action} [call] calling dice, which has a place of its own
 * @property {boolean} [deciding] whether play wants an answer from this device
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
 * @property {AmountPicker} picker
 */

/** @type {Record<string, string>} */
const LABELS = {
  stake: "Stake",
  cover: "Cover",
  raise: "Raise",
  buy: "Buy",
  take: "Take the bet",
  throw: "Throw",
  "throw coaxed": "Coax the dice",
  "call-dice": "Call dice",
  in: "I’m in",
  out: "Sit out",
  withdraw: "Withdraw",
  pass: "Pass the box",
  repeat: "Repeat last bets",
  "no-throw floor": "On the floor",
  "no-throw struck": "Struck something",
};

/**
 * @param {Context} context
 * @param {string} move
 * @returns {Action}
 */
function plain({ seat, play }, move, label = LABELS[move], player = seat?.name ?? null) {
  return { key: `${player}: ${move}`, label, run: () => play(player, move) };
}

/**
 * @param {Context} context
 * @param {Sized} range
 */
function sizing(context, range) {
  const { session, seat, picker } = context;
  const { amount, chips } = picker.pick(`${seat?.name} ${range.verb}`, range);
  const label = `${LABELS[range.verb]} ${session.money(amount)}`;
  const lead = plain(context, `${range.verb} ${amount}`, label);
  return { lead, options: chips, sizing: true, deciding: true };
}

/** @type {(session: Session, label?: string) => Action} */
const skip = (session, label = "Skip to the result") => ({
  key: "skip",
  label,
  run: () => session.pace("hurry"),
});

/**
 * One's own latest entry or, as the keeper of a real table's score, anyone's.
 * @param {Context} context
 * @returns {Action[]}
 */
function undo(context) {
  const { state, tokens, realDice, host } = context.session;
  const player = state.undo && tokens.has(state.undo.player ?? "") ? state.undo.player : null;
  if (!state.undo || !(player || (realDice && host))) return [];
  return [{ ...plain(context, "undo", "Undo", player), name: `Undo ${state.undo.words}` }];
}

/**
 * What the host can do for someone who is awaited but away, so that no table sticks.
 * @param {Context} context
 * @returns {Action[]}
 */
function forAbsent(context) {
  const { host, state, realDice } = context.session;
  const seat = state.seats.find(({ name, present }) => !present && state.awaited.includes(name));
  const unsticks = context.seat && !state.clock_started;
  if (!(host || unsticks) || !seat) return [];
  const moves = {
    out: `Sit ${seat.name} out`,
    pass: `Pass for ${seat.name}`,
    ...(!realDice && { throw: `Throw for ${seat.name}` }),
  };
  return Object.entries(moves)
    .filter(([move]) => may(seat, move) && (host || move === "pass"))
    .map(([move, label]) => ({ ...plain(context, move, label, seat.name), look: "tempting" }));
}

/**
 * The legal moves that the big button does not make.
 * @param {Context} context
 * @param {string} led
 */
function lesserMoves(context, led) {
  const { session, seat, turnTo } = context;
  const offered = (/** @type {string} */ verb) => verb !== led && may(seat, verb);
  /** @type {Action[]} */
  const list = forAbsent(context);
  for (const verb of ["stake", "cover", "raise"].filter(offered)) {
    list.push({ key: verb, label: `${LABELS[verb]}…`, run: () => turnTo(verb) });
  }
  const { question, may_hurry, chance } = session.state;
  if (question && may(seat, "out")) {
    const answer = led === "take" ? "out" : `take ${question}`;
    list.push(plain(context, answer, led === "take" ? "No thanks" : LABELS.take));
    return [...list, { key: "side", label: "Side bets", run: () => openSideBets(session) }];
  }
  list.push(...["in", "out", "withdraw", "pass"].filter(offered).map((v) => plain(context, v)));
  if (seat && led === "buy") {
    list.push({ key: "leave", label: "Leave the table", run: () => session.leave(seat.name) });
  }
  if (!session.realDice && may(seat, "throw")) {
    list.push(
      led === "throw" ? plain(context, "throw coaxed") : plain(context, "throw", "Throw now"),
    );
  }
  if (may_hurry && chance && led === "throw") list.push(skip(session, "Throw to the end"));
  if (
    session.realDice &&
    !led &&
    (may(seat, "throw") || (session.host && session.state.host_throws))
  ) {
    list.push({ key: "throw", label: "Throw now", run: () => turnTo("throw") });
  }
  const legal = session.mine.flatMap((each) => each.legal);
  const open = new Set(legal.filter(({ verb }) => verb === "take").map(({ move }) => move)).size;
  const crowded = session.mine.length > 1 && may(seat, "pass");
  if (legal.some(({ verb }) => ["offer", "take", "cancel"].includes(verb)) && !crowded) {
    const label = open ? `Side bets (${open})` : "Side bets";
    list.push({
      key: "side",
      label,
      look: open ? "tempting" : "",
      run: () => openSideBets(session),
    });
  }
  return [...list, ...undo(context)];
}

/**
 * @param {Context} context
 * @returns {Prompt | undefined}
 */
function chosenInstead(context) {
  const { session, seat, turnTo, instead } = context;
  const back = { key: "back", label: "Back", run: () => turnTo(null) };
  if (instead === "no-throw") {
    const [lead, struck] = ["no-throw floor", "no-throw struck"].map((move) =>
      plain(context, move, LABELS[move], session.state.caster),
    );
    const options = session.mine
      .filter((each) => may(each, "call-dice"))
      .map(({ name }) => plain(context, "call-dice", `${name} called dice`, name));
    return { hint: "Why was it no throw?", lead, options, others: [struck, back], deciding: true };
  }
  if (instead === "throw" && session.state.host_throws) return realThrow(context);
  const range = sized(seat, instead ?? "");
  if (!range) return undefined;
  const odds = range.verb === "buy" ? null : session.state.price;
  const hint = odds ? `How much? The odds are ${odds.words}.` : "How much?";
  return { ...sizing(context, range), hint, others: [back] };
}

/**
 * @param {Context} context
 * @returns {Prompt}
 */
function tooFew(context) {
  const { session } = context;
  const seatMore = { key: "seat", label: "Seat players", run: () => byId("open-menu").click() };
  const share = { key: "invite", label: "Invite friends", run: () => invite(session) };
  const bot = { key: "bot", label: "Add a bot", run: () => session.ask("POST", "/bots", {}) };
  const broke = session.state.seats.find(({ purse }) => !purse);
  return {
    hint: broke
      ? `${broke.name} has nothing left to bet.`
      : "Play begins when there is someone to bet against.",
    lead: session.realDice || app ? seatMore : share,
    others: [...(session.host ? [bot] : []), ...undo(context)],
  };
}

/**
 * @param {Context} context
 * @returns {Prompt}
 */
function realThrow(context) {
  const { session, turnTo } = context;
  const { caster } = session.state;
  const noThrow = { key: "no-throw", label: "No throw", run: () => turnTo("no-throw") };
  const who = session.tokens.has(caster ?? "") ? "Throw" : `Throw for ${caster}`;
  const hint = `${who}, then tap the two faces.`;
  return { hint, pad: true, others: [noThrow, ...lesserMoves(context, "throw")], deciding: true };
}

/**
 * @param {Context} context
 * @returns {Prompt}
 */
function advised(context) {
  const { session, seat } = context;
  const options = (seat?.legal ?? [])
    .filter(({ verb }) => verb === "main")
    .map(({ move, argument }) => ({
      ...plain(context, move, `${argument}`),
      name: `Main ${argument}`,
      look: "main",
    }));
  if (!seat?.advice) return { ...waiting(context), options, others: lesserMoves(context, "") };
  const { verb, argument, words, about } = seat.advice;
  const usual = verb === "out" && session.state.question ? "No thanks" : LABELS[verb];
  const label = verb === "main" ? `Call ${argument} as the main` : usual;
  const range = sized(seat, verb);
  const lead = range ? sizing(context, range) : { lead: plain(context, words, label), options };
  return { ...lead, hint: about, others: lesserMoves(context, verb), deciding: true };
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
const waiting = ({ session, seat }) => ({
  hint: seat ? seat.at_stake || (seat.inside ? "You are in." : "") : unseated(session),
  lead: seat && session.state.may_hurry && !seat.advice ? skip(session) : undefined,
});

/**
 * @param {Context} context
 * @returns {Prompt}
 */
export function promptFor(context) {
  const { session, seat } = context;
  const { state, tokens, host } = session;
  if (state.reckoning) {
    const run = () => dialog("ending").showModal();
    return {
      hint: "",
      lead: { key: "ending", label: "The reckoning", run },
      others: undo(context),
    };
  }
  if (state.lands_at || session.rolling) {
    const mayCall = may(seat, "call-dice") && !session.rolling;
    return { ...waiting(context), call: mayCall ? plain(context, "call-dice") : undefined };
  }
  const asked = chosenInstead(context);
  if (asked) return asked;
  if (state.over && !seat?.advice) return tooFew(context);
  if (seat?.name === state.repeat[0]?.player && seat) {
    const named = state.repeat.map(({ player }) => player);
    const rest = session.mine.filter(({ name, purse }) => purse && !named.includes(name));
    const asking = rest.length ? ` Then ask ${rest.map(({ name }) => name).join(", ")}.` : "";
    const hint = `The same bets as last round, or a new stake?${asking}`;
    return {
      hint,
      lead: plain(context, "repeat"),
      others: lesserMoves(context, ""),
      deciding: true,
    };
  }
  const caster = state.caster ?? "";
  const entersThrow = tokens.has(caster) ? seat?.name === caster : host && !seat?.advice;
  return entersThrow && state.host_throws && state.awaited.includes(caster)
    ? realThrow(context)
    : advised(context);
}
