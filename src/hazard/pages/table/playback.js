/** @import { Session } from "./session.js" */
/** @import { Changed } from "../shared/replies.js" */
/** @import { Message } from "../shared/messages.js" */

import { confirm } from "./dialogs.js";
import { land, showDice } from "./dice.js";
import { dialog, isStill, pause } from "./widgets.js";

const LOG_LENGTH = 80;
const LANDING_MS = { least: 300, most: 850, coaxed: 2500 };
/** Time to read the dice that end a round, before they are picked up. */
const LINGER_MS = 600;
const PICKED_UP = ["dice-called", "throw-voided", "round-ended"];

/** @param {Message} message */
const throwIn = (message) =>
  message.type === "change" ? message.events.find((each) => each.kind === "thrown") : undefined;

/**
 * The dice to leave on the felt. Old ones would pass for a void throw's, or for the new round's.
 * @param {Session} session
 */
function lying({ about, log, state, tokens }) {
  // The lesson explains a round's last throw until the learner bets again.
  if (about.lesson && !state.bets.some(({ player }) => tokens.has(player))) return state.dice;
  const kind = log.findLast((call) => ["thrown", "undone", ...PICKED_UP].includes(call.kind))?.kind;
  if (PICKED_UP.includes(kind ?? "")) return null;
  return kind === "thrown" || state.chance ? state.dice : null;
}

/**
 * Show messages in order, holding each throw's result back until its dice have landed.
 * @param {Session} session
 */
export function createPlayback(session) {
  /** @type {Message[]} */
  const queue = [];

  /** @param {Message} message */
  async function roll(message) {
    const thrown = throwIn(message);
    // A page that has fallen a throw behind catches up without ceremony.
    if (!thrown?.faces || session.realDice || queue.some(throwIn)) return;
    if (isStill()) return void session.tell("roll", LANDING_MS.least);
    session.rolling = true;
    session.state.may_hurry &&= message.state.may_hurry;
    session.redraw();
    // The quicker the table, the quicker the dice, so that the page is ready when the table is.
    const quiet = (message.state.quiet_until - message.state.now) * 1000;
    const brisk = Math.min(LANDING_MS.most, Math.max(LANDING_MS.least, quiet * 0.6));
    const coaxed = thrown.manner === "coaxed";
    const ms = coaxed ? LANDING_MS.coaxed : brisk;
    session.tell("roll", ms);
    await land(thrown.faces, coaxed, ms);
    if (message.state.round > session.state.round) await pause(Math.min(LINGER_MS, quiet - brisk));
    session.rolling = false;
  }

  /** @param {Changed} change */
  function tell({ calls, events }) {
    session.log = [...session.log, ...calls].slice(-LOG_LENGTH);
    if (calls.length) session.latest = calls;
    if (dialog("share").open && calls.some(({ kind }) => kind === "seat-moved")) {
      for (const id of ["share", "menu"]) dialog(id).close();
    }
    const left = events.find((event) => event.kind === "left");
    const settling = calls.find(({ kind }) => kind === "settling");
    if (left && settling && session.tokens.has(left.player)) {
      confirm(["Settling up"], session.prose(settling.call));
    }
  }

  /** @param {Message} message */
  function show(message) {
    const before = session.state;
    session.state = message.state;
    if (message.type === "snapshot") {
      session.log = message.calls;
      session.latest = message.calls.slice(-1);
    } else if (message.type === "change") {
      tell(message);
      session.tell("shown", message);
    }
    session.redraw();
    showDice(lying(session), session.state.lands_at !== null);
    if (message.type !== "change") return;
    if (!isStill()) {
      const coins = import("./coins.js").catch(() => null);
      coins.then((loaded) => loaded?.moveCoins(session, before, message.events));
    }
  }

  let draining = false;
  async function drain() {
    draining = true;
    try {
      for (let next = queue.shift(); next; next = queue.shift()) {
        await roll(next);
        show(next);
      }
    } finally {
      draining = session.rolling = false;
    }
  }

  return (/** @type {Message} */ message) => {
    // Only these two are sure to be fresh: a change may be replayed after a reconnection.
    if (message.type !== "change") session.skew = message.state.now - Date.now() / 1000;
    queue.push(message);
    if (!draining) drain();
  };
}
