// What the dock offers at each moment. Every move comes from the server's list of legal ones.

/** @import { AmountPicker } from "./amount.js" */
/** @import { Session } from "./session.js" */
/** @import { Seat, Sized } from "./types.js" */
/** @import { Action } from "./widgets.js" */
import { byId } from "../shared/dom.js";
import { openSideBets } from "./bets.js";
import { rematchAction } from "./ending.js";
import { may, sized } from "./session.js";
import { awaitsCovers, standing, throwsForCaster } from "./turn.js";
import { dialog } from "./widgets.js";

/**
 * @typedef {object} Choices
 * @property {string} hint
 * @property {Action} [lead] the one big button
 * @property {Action[]} [options] the row above it
 * @property {Action[]} [others] the row below it
 * @property {boolean} [deciding] whether play wants an answer from this device
 * @property {boolean} [sizing] whether an amount is being chosen
 * @property {boolean} [pad] whether real dice are wanted
 */

/**
 * @typedef {object} Desk
 * @property {Session} session
 * @property {Seat | undefined} seat the seat being played
 * @property {string | null} detour a move that was asked for in place of the advised one
 * @property {(detour: string | null) => void} turnTo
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
const OWN_MOVES = ["staked", "covered", "raised", "main-called", "taken"];

/**
 * @param {Desk} desk
 * @param {string} move
 * @returns {Action}
 */
function plain({ seat, play }, move, player = seat?.name ?? null) {
  const label = LABELS[move] ?? `Call ${move.split(" ")[1]} as the main`;
  return { key: move, label, run: () => play(player, move) };
}

/**
 * @param {Desk} desk
 * @param {Sized} range
 */
function sizing(desk, range) {
  const { session, seat, picker } = desk;
  const { amount, chips } = picker.pick(`${seat?.name} ${range.move}`, range);
  const label = `${LABELS[range.move]} ${session.money(amount)}`;
  const lead = { ...plain(desk, `${range.move} ${amount}`), label };
  return { lead, options: chips, sizing: true, deciding: true };
}

/**
 * @param {Desk} desk
 * @returns {Action[]}
 */
function undo(desk) {
  const { realDice, log, token } = desk.session;
  if (realDice) return token ? [plain(desk, "undo", null)] : [];
  const last = log.at(-1);
  const own = last && last.player === desk.seat?.name && OWN_MOVES.includes(last.kind);
  return own ? [plain(desk, "undo")] : [];
}

/**
 * The legal moves that the big button does not make.
 * @param {Desk} desk
 * @param {string} led
 */
function lesserMoves(desk, led) {
  const { session, seat, turnTo } = desk;
  const offered = (/** @type {string} */ move) => move !== led && may(seat, move);
  /** @type {Action[]} */
  const list = BETS.filter(offered).map((move) => ({
    key: move,
    label: `${LABELS[move]}…`,
    run: () => turnTo(move),
  }));
  list.push(...["in", "out", "withdraw", "pass"].filter(offered).map((move) => plain(desk, move)));
  if (led === "buy" && offered("leave")) list.push(plain(desk, "leave"));
  if (!session.realDice && may(seat, "throw")) {
    if (led === "throw") list.push(plain(desk, "throw coaxed"));
    else list.push({ ...plain(desk, "throw"), label: "Throw now" });
  }
  const legal = session.mine.flatMap((each) => each.legal.map(({ move }) => move));
  const open = new Set(legal.filter((move) => move.startsWith("take"))).size;
  const shared = session.mine.length > 1;
  if (legal.some((move) => /^(offer|take|cancel)/.test(move)) && !(shared && may(seat, "pass"))) {
    const label = open ? `Side bets (${open})` : "Side bets";
    list.push({ key: "side", label, look: open ? "tempting" : "", run: openSideBets });
  }
  return [...list, ...undo(desk)];
}

/**
 * @param {Desk} desk
 * @returns {Choices | undefined}
 */
function detour(desk) {
  const { session, seat, turnTo } = desk;
  const back = { key: "back", label: "Back", run: () => turnTo(null) };
  if (desk.detour === "no-throw") {
    const [lead, struck] = ["floor", "struck"].map((fault) =>
      plain(desk, `no-throw ${fault}`, session.state.caster),
    );
    const options = session.mine
      .filter((each) => may(each, "call-dice"))
      .map(({ name }) => ({
        ...plain(desk, "call-dice", name),
        key: name,
        label: `${name} called dice`,
      }));
    return { hint: "Why was it no throw?", lead, options, others: [struck, back], deciding: true };
  }
  const range = sized(seat, desk.detour ?? "");
  if (!range) return undefined;
  const odds = range.move === "buy" ? null : session.state.price;
  const hint = odds ? `How much? The odds are ${odds.words}.` : "How much?";
  return { ...sizing(desk, range), hint, others: [back] };
}

/**
 * @param {Desk} desk
 * @returns {Choices}
 */
function inTheAir(desk) {
  const { session, seat } = desk;
  const hint = standing(session, seat);
  if (!may(seat, "call-dice") || session.rolling) return { hint };
  const call = plain(desk, "call-dice");
  // Kept off the caster's big button, where a double tap would void the throw just made.
  if (seat?.name === session.state.caster) return { hint, others: [call] };
  return { hint: `${hint} Calling dice voids this throw.`, lead: { ...call, look: "alarm" } };
}

/**
 * @param {Desk} desk
 * @returns {Choices}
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
 * @param {Desk} desk
 * @returns {Choices}
 */
function repeating(desk) {
  const { session } = desk;
  const { repeat, seq } = session.state;
  async function run() {
    for (const { player, move } of repeat) if (!(await session.move(player, move, seq))) return;
  }
  return {
    hint: "The same bets as last round, or a new stake?",
    lead: { key: "repeat", label: "Repeat last bets", run },
    others: lesserMoves(desk, ""),
    deciding: true,
  };
}

/**
 * @param {Desk} desk
 * @returns {Choices}
 */
function advised(desk) {
  const { session, seat, turnTo } = desk;
  const advice = seat && !awaitsCovers(session, seat) ? seat.advice : null;
  const ownDice = session.realDice && advice?.words === "throw";
  if (ownDice || (throwsForCaster(session) && !advice)) {
    const noThrow = { key: "no-throw", label: "No throw", run: () => turnTo("no-throw") };
    const hint = ownDice ? "Throw, then tap" : `Throw for ${session.state.caster}, then tap`;
    const others = [noThrow, ...lesserMoves(desk, "throw")];
    return { hint: `${hint} the two faces.`, pad: true, others, deciding: true };
  }
  const options = (seat?.legal ?? [])
    .filter(({ move }) => move.startsWith("main "))
    .map(({ move }) => ({
      ...plain(desk, move),
      label: move.slice(5),
      name: `Main ${move.slice(5)}`,
      look: "main",
    }));
  if (!advice) return { hint: standing(session, seat), options, others: lesserMoves(desk, "") };
  const [verb] = advice.words.split(" ");
  const range = sized(seat, verb);
  const lead = range ? sizing(desk, range) : { lead: plain(desk, advice.words), options };
  return { ...lead, hint: advice.about, others: lesserMoves(desk, verb), deciding: true };
}

/**
 * @param {Desk} desk
 * @returns {Choices}
 */
export function choices(desk) {
  const { session, seat } = desk;
  const { state, tokens } = session;
  if (state.reckoning) {
    const again = { key: "sums", label: "The reckoning", run: () => dialog("ending").showModal() };
    return { hint: "", lead: rematchAction(session), others: [again, ...undo(desk)] };
  }
  if (state.lands_at || session.rolling) return inTheAir(desk);
  const asked = detour(desk);
  if (asked) return asked;
  if (state.over && !seat?.advice) return tooFew(desk);
  const repeatable = state.repeat.length && state.repeat.every(({ player }) => tokens.has(player));
  return repeatable ? repeating(desk) : advised(desk);
}
