// What the controls offer at each moment. Every move comes from the server's list of legal ones.

/** @import { AmountPicker } from "./amount.js" */
/** @import { Session } from "./session.js" */
/** @import { Seat } from "../shared/replies.js" */
/** @import { Sized } from "../shared/messages.js" */
/** @import { Action } from "./widgets.js" */
import { byId } from "../shared/dom.js";
import { openSideBets } from "./bets.js";
import { rematchAction } from "./ending.js";
import { may, sized } from "./session.js";
import { atStake, throwsForCaster } from "./turn.js";
import { dialog } from "./widgets.js";

/**
 * @typedef {object} Prompt
 * @property {string} hint
 * @property {Action} [lead] the one big button
 * @property {Action[]} [options] the row above it
 * @property {Action[]} [others] the row below it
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
  throw: "Throw",
  "throw coaxed": "Coax the dice",
  "call-dice": "Call dice",
  in: "I’m in",
  out: "Sit out",
  withdraw: "Withdraw",
  pass: "Pass the box",
  leave: "Leave the table",
  undo: "Undo",
  "no-throw floor": "On the floor",
  "no-throw struck": "Struck something",
};
const BETS = ["stake", "cover", "raise"];

/**
 * @param {Context} context
 * @param {string} move
 * @returns {Action}
 */
function plain({ seat, play }, move, player = seat?.name ?? null) {
  return { key: move, label: LABELS[move], run: () => play(player, move) };
}

/**
 * @param {Context} context
 * @param {Sized} range
 */
function sizing(context, range) {
  const { session, seat, picker } = context;
  const { amount, chips } = picker.pick(`${seat?.name} ${range.move}`, range);
  const label = `${LABELS[range.move]} ${session.money(amount)}`;
  const lead = { ...plain(context, `${range.move} ${amount}`), label };
  return { lead, options: chips, sizing: true, deciding: true };
}

/**
 * @param {Context} context
 * @returns {Action[]}
 */
function undo(context) {
  const { realDice, state, token } = context.session;
  if (realDice) return token && state.host_may_undo ? [plain(context, "undo", null)] : [];
  return context.seat?.may_undo ? [plain(context, "undo")] : [];
}

/**
 * The legal moves that the big button does not make.
 * @param {Context} context
 * @param {string} led
 */
function lesserMoves(context, led) {
  const { session, seat, turnTo } = context;
  const offered = (/** @type {string} */ move) => move !== led && may(seat, move);
  /** @type {Action[]} */
  const list = BETS.filter(offered).map((move) => ({
    key: move,
    label: `${LABELS[move]}…`,
    run: () => turnTo(move),
  }));
  list.push(
    ...["in", "out", "withdraw", "pass"].filter(offered).map((move) => plain(context, move)),
  );
  if (led === "buy" && offered("leave")) list.push(plain(context, "leave"));
  if (!session.realDice && may(seat, "throw")) {
    if (led === "throw") list.push(plain(context, "throw coaxed"));
    else list.push({ ...plain(context, "throw"), label: "Throw now" });
  }
  const legal = session.mine.flatMap((each) => each.legal);
  const open = new Set(legal.filter(({ verb }) => verb === "take").map(({ move }) => move)).size;
  const shared = session.mine.length > 1;
  if (
    legal.some(({ verb }) => ["offer", "take", "cancel"].includes(verb)) &&
    !(shared && may(seat, "pass"))
  ) {
    const label = open ? `Side bets (${open})` : "Side bets";
    list.push({ key: "side", label, look: open ? "tempting" : "", run: openSideBets });
  }
  return [...list, ...undo(context)];
}

/**
 * @param {Context} context
 * @returns {Prompt | undefined}
 */
function chosenInstead(context) {
  const { session, seat, turnTo } = context;
  const back = { key: "back", label: "Back", run: () => turnTo(null) };
  if (context.instead === "no-throw") {
    const [lead, struck] = ["floor", "struck"].map((fault) =>
      plain(context, `no-throw ${fault}`, session.state.caster),
    );
    const options = session.mine
      .filter((each) => may(each, "call-dice"))
      .map(({ name }) => ({
        ...plain(context, "call-dice", name),
        key: name,
        label: `${name} called dice`,
      }));
    return { hint: "Why was it no throw?", lead, options, others: [struck, back], deciding: true };
  }
  const range = sized(seat, context.instead ?? "");
  if (!range) return undefined;
  const odds = range.move === "buy" ? null : session.state.price;
  const hint = odds ? `How much? The odds are ${odds.words}.` : "How much?";
  return { ...sizing(context, range), hint, others: [back] };
}

/**
 * @param {Context} context
 * @returns {Prompt}
 */
function inTheAir(context) {
  const { session, seat } = context;
  const hint = atStake(session, seat);
  if (!may(seat, "call-dice") || session.rolling) return { hint };
  const call = plain(context, "call-dice");
  // Kept off the caster's big button, where a double tap would void the throw just made.
  if (seat?.name === session.state.caster) return { hint, others: [call] };
  return { hint: `${hint} Calling dice voids this throw.`, lead: { ...call, look: "alarm" } };
}

/**
 * @param {Context} context
 * @returns {Prompt}
 */
function tooFew({ session }) {
  const seatMore = { key: "seat", label: "Seat players", run: () => dialog("menu").showModal() };
  const invite = { key: "invite", label: "Invite friends", run: () => byId("open-share").click() };
  const bot = { key: "bot", label: "Add a bot", run: () => session.ask("POST", "/bots", {}) };
  const broke = session.state.seats.find(({ purse }) => !purse);
  return {
    hint: broke
      ? `${broke.name} has nothing left to bet.`
      : "Play begins when there is someone to bet against.",
    lead: session.realDice ? seatMore : invite,
    others: session.host ? [bot] : [],
  };
}

/**
 * @param {Context} context
 * @returns {Prompt}
 */
function repeating(context) {
  const { session } = context;
  const { repeat, seq } = session.state;
  async function run() {
    for (const { player, move } of repeat) if (!(await session.move(player, move, seq))) return;
  }
  return {
    hint: "The same bets as last round, or a new stake?",
    lead: { key: "repeat", label: "Repeat last bets", run },
    others: lesserMoves(context, ""),
    deciding: true,
  };
}

/**
 * @param {Context} context
 * @returns {Prompt}
 */
function advised(context) {
  const { session, seat, turnTo } = context;
  const advice = seat?.advice;
  const ownDice = session.realDice && advice?.verb === "throw";
  if (ownDice || (throwsForCaster(session) && !advice)) {
    const noThrow = { key: "no-throw", label: "No throw", run: () => turnTo("no-throw") };
    const hint = ownDice ? "Throw, then tap" : `Throw for ${session.state.caster}, then tap`;
    const others = [noThrow, ...lesserMoves(context, "throw")];
    return { hint: `${hint} the two faces.`, pad: true, others, deciding: true };
  }
  const options = (seat?.legal ?? [])
    .filter(({ verb }) => verb === "main")
    .map(({ move, argument }) => ({
      ...plain(context, move),
      label: `${argument}`,
      name: `Main ${argument}`,
      look: "main",
    }));
  if (!advice) return { hint: atStake(session, seat), options, others: lesserMoves(context, "") };
  const { verb, argument, words } = advice;
  const label = verb === "main" ? `Call ${argument} as the main` : LABELS[verb];
  const range = sized(seat, verb);
  const lead = range
    ? sizing(context, range)
    : { lead: { ...plain(context, words), label }, options };
  return { ...lead, hint: advice.about, others: lesserMoves(context, verb), deciding: true };
}

/**
 * @param {Context} context
 * @returns {Prompt}
 */
export function promptFor(context) {
  const { session, seat } = context;
  const { state, tokens } = session;
  if (state.reckoning) {
    const again = { key: "sums", label: "The reckoning", run: () => dialog("ending").showModal() };
    return { hint: "", lead: rematchAction(session), others: [again, ...undo(context)] };
  }
  if (state.lands_at || session.rolling) return inTheAir(context);
  const asked = chosenInstead(context);
  if (asked) return asked;
  if (state.over && !seat?.advice) return tooFew(context);
  const repeatable = state.repeat.length && state.repeat.every(({ player }) => tokens.has(player));
  return repeatable ? repeating(context) : advised(context);
}
