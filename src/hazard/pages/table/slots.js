// The small buttons. Each slot keeps its place for the whole game, and is disabled when idle.

/** @import { Context, Prompt } from "./prompts.js" */
/** @import { Session } from "./session.js" */
/** @import { Action } from "./widgets.js" */
import { LABELS, moving } from "./prompts.js";
import { may, sized } from "./session.js";
import { dialog } from "./widgets.js";

/** @typedef {Context & {prompt: Prompt}} Moment */
/** @typedef {(moment: Moment) => Record<keyof typeof SLOTS, Action[]>} Filler */
/** @typedef {(moment: Moment) => Omit<Action, "key"> | false | undefined} Use */

/**
 * @typedef {object} Slot
 * @property {string} key
 * @property {(session: Session) => unknown} [unused] whether this whole game does without it
 * @property {Use[]} uses of which the first that applies fills it
 * @property {string | ((moment: Moment) => string)} idle its label when none does
 */

/** @type {(session: Session) => unknown} */
const inChallenge = ({ about }) => about.challenge;
/** @type {(moment: Moment) => boolean} */
const isCaster = ({ session, seat }) => seat?.name === session.state.caster;

/** @type {(verb: string, label?: string) => Use} a legal move that the big button does not make */
const legal = (verb, label) => (moment) =>
  may(moment.seat, verb) && verb !== moment.prompt.verb && moving(moment, verb, label);

/** @type {(verb: string) => Use} the way to another bet than the advised one */
const another =
  (verb) =>
  ({ session, seat, prompt, turnTo }) =>
    sized(seat, verb) &&
    verb !== prompt.verb && {
      label: `${LABELS[verb]}…`,
      run: session.rolling ? null : () => turnTo(verb),
    };

/** @type {Use} */
const back = ({ instead, prompt, turnTo }) =>
  instead === prompt.verb && { label: "Back", run: () => turnTo(null) };

/** @type {Use} */
function take(moment) {
  const { question } = moment.session.state;
  const asked = question !== null && may(moment.seat, "take", question) && may(moment.seat, "out");
  return asked && moment.prompt.verb !== "take" && moving(moment, `take ${question}`);
}

/** @type {Use} */
const leave = ({ session, seat }) =>
  seat?.advice?.verb === "buy" && { label: "Leave the table", run: () => session.leave(seat.name) };

/** @type {Use} */
const throwOut = ({ session, prompt }) =>
  prompt.verb === "throw" &&
  session.state.may_hurry && { label: "Throw to the end", run: () => session.pace("hurry") };

/** @type {Use} It stays open to a fader while the dice are in the air, when no move is legal. */
function sideBets({ session }) {
  const { mine, state } = session;
  if (state.reckoning || state.over || mine.every(({ name }) => name === state.caster)) return;
  const open = state.offers.filter(({ number }) => mine.some((seat) => may(seat, "take", number)));
  const label = open.length ? `Side bets (${open.length})` : "Side bets";
  return { label, look: open.length ? "tempting" : "", run: () => session.open("side") };
}

/** @type {Use} */
const clear = ({ session: { pad } }) =>
  pad &&
  pad.first !== null && { label: "Clear", name: "Clear the first die", run: () => pad.clear() };

/** @type {Use} One's own latest entry or, as the keeper of a real table's score, anyone's. */
function undo(moment) {
  const { state, tokens, realDice, host } = moment.session;
  const player = state.undo && tokens.has(state.undo.player ?? "") ? state.undo.player : null;
  if (!state.undo || !(player || (realDice && host))) return;
  return { ...moving(moment, "undo", "Undo", player), name: `Undo ${state.undo.words}` };
}

/** @type {Use} */
const coax = (moment) =>
  moment.prompt.verb === "throw" && moving(moment, "throw coaxed", "Coax the dice");

/** @type {Use} */
const throwEarly = ({ session, seat, prompt, turnTo }) =>
  !prompt.pad &&
  session.state.host_throws &&
  (may(seat, "throw") || Boolean(session.host)) && {
    label: "Throw now",
    run: () => turnTo("throw"),
  };

/** @type {Use} */
const noThrow = ({ prompt }) =>
  prompt.pad && { label: "No throw", run: () => dialog("no-throw").showModal() };

/** @type {Use} */
const hint = (moment) => Boolean(moment.prompt.verb) && moving(moment, "hint", "Hint");

/** @type {Record<"left" | "right" | "below", Slot[]>} by where they are from the big button */
const SLOTS = {
  left: [
    {
      key: "throw",
      unused: (session) => session.realDice || inChallenge(session),
      uses: [coax, legal("throw", "Throw now")],
      idle: "Coax the dice",
    },
    { key: "enter", unused: ({ realDice }) => !realDice, uses: [throwEarly], idle: "Throw now" },
  ],
  right: [
    {
      key: "call",
      unused: ({ realDice, about }) => realDice || !Number(about.rules.settings.dice_calls),
      uses: [legal("call-dice", "Call dice")],
      idle: "Call dice",
    },
    { key: "void", unused: ({ realDice }) => !realDice, uses: [noThrow], idle: "No throw" },
  ],
  below: [
    { key: "back", unused: (session) => !inChallenge(session), uses: [back], idle: "Back" },
    {
      key: "bet",
      unused: inChallenge,
      uses: [back, another("stake"), another("cover"), another("raise")],
      idle: (moment) =>
        !isCaster(moment) ? "Cover…" : moment.session.state.betting_open ? "Stake…" : "Raise…",
    },
    {
      key: "answer",
      unused: inChallenge,
      uses: [leave, take, legal("out"), legal("in"), legal("pass")],
      idle: (moment) => (isCaster(moment) ? LABELS.pass : LABELS.out),
    },
    { key: "withdraw", uses: [legal("withdraw"), throwOut], idle: LABELS.withdraw },
    { key: "side", unused: inChallenge, uses: [sideBets], idle: "Side bets" },
    { key: "undo", unused: inChallenge, uses: [clear, undo], idle: "Undo" },
    { key: "hint", unused: (session) => !inChallenge(session), uses: [hint], idle: "Hint" },
  ],
};

/**
 * @param {Slot[]} slots
 * @param {Moment} moment
 * @returns {Action[]}
 */
function fill(slots, moment) {
  const used = slots.filter(({ unused }) => !unused?.(moment.session));
  return used.map(({ key, uses, idle }) => {
    const label = typeof idle === "string" ? idle : idle(moment);
    // While the big button makes a slot's move, the slot only holds its place.
    const look = label === moment.prompt.lead?.label ? "vacant" : "";
    return { ...(uses.map((use) => use(moment)).find(Boolean) || { label, look, run: null }), key };
  });
}

/** @param {Session} session */
export function mount(session) {
  session.slots = (moment) => ({
    left: fill(SLOTS.left, moment),
    right: fill(SLOTS.right, moment),
    below: fill(SLOTS.below, moment),
  });
}
