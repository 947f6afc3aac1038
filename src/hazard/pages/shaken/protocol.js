/** @import { Connection } from "../table/connection.js" */
/** @import { Session } from "../table/session.js" */
/** @import { State } from "../shared/replies.js" */
/** @import { Message } from "../shared/messages.js" */
/** @import { Held, Memory, Proof, Result } from "./types.js" */
import { ApiError, api } from "../shared/api.js";
import { within } from "../shared/storage.js";
import * as checks from "./checks.js";
import { commitment, hex } from "./derive.js";
import { mountMark } from "./mark.js";

const { demand, shakeOf } = checks;
const RETRY_MS = 2000;

/**
 * Shake and check. Gives the function that must hear each message as it arrives.
 * @type {(session: Session, connection: Connection) => (message: Message) => void}
 */
export function joinShaking(session, connection) {
  const { id } = session;
  const key = `hazard-shake:${id}`;
  const saved = within("sessionStorage", (tab) => JSON.parse(tab.getItem(key) ?? ""));
  /** @type {Memory} */
  const memory = saved ?? { owed: [], blamed: 0 };
  // A duplicated tab inherits the storage, and its twin may reveal the secrets in it.
  if (memory.held && !session.state.shake?.pinned) memory.held.secrets = {};
  const draw = mountMark(session, memory);
  let latest = session.state;
  let said = "";
  let fetching = false;

  /** @param {() => void} step whose first failure is final, and ends this page's part */
  function attend(step) {
    try {
      if (!memory.failure) step();
    } catch (error) {
      memory.failure = error instanceof TypeError ? "A proof was garbled." : Object(error).message;
    }
    const messages = answers();
    // Saved before it is sent, so that a reload cannot offer a revealed secret again.
    // Without storage, a reload costs one throw at most.
    within("sessionStorage", (tab) => {
      tab.removeItem(key);
      tab.setItem(key, JSON.stringify(memory));
    });
    const saying = JSON.stringify([messages, memory.held?.names]);
    if (saying !== said) for (const message of messages) connection.send(message);
    said = saying;
    draw();
  }

  function answers() {
    const { held, failure } = memory;
    if (!held || failure || (document.hidden && !held.shake.pinned)) return [{ type: "withdraw" }];
    const { secrets, names, shake } = held;
    const { attempt } = shake;
    const pledge = (/** @type {string} */ seat) => commitment(id, attempt, seat, secrets[seat]);
    if (!shake.pinned) {
      const mine = Object.keys(names).filter((seat) => session.tokens.has(names[+seat]));
      return mine.map((seat) => {
        secrets[seat] ??= hex(crypto.getRandomValues(new Uint8Array(32)));
        return { type: "commit", attempt, seat: +seat, value: pledge(seat) };
      });
    }
    // To answer a replayed verdict would be to blame the host for this page's absence.
    if (!connection.caughtUp) return [];
    if (!shake.verdict || !latest.lands_at || latest.seats.some((s) => s.legal.length)) return [];
    held.sent = Object.keys(secrets).filter((seat) => shake.commitments[seat] === pledge(seat));
    return held.sent.map((seat) => ({
      type: "reveal",
      attempt,
      seat: +seat,
      value: secrets[seat],
    }));
  }

  /** @param {Result} result */
  function note(result) {
    memory.blamed += +result.blamed;
    if (result.attempt > (memory.last?.attempt ?? 0)) memory.last = result;
  }

  /** @param {Message} message */
  function follow(message) {
    const { seats, dice } = message.state;
    const shake = shakeOf(message.state);
    let { held } = memory;
    if (held) {
      const result = message.type === "change" && checks.checkChange(id, held, message);
      const ahead = shake.attempt - held.shake.attempt;
      const gap = message.type === "snapshot" && ahead > 0;
      demand(gap || ahead === (result ? 1 : 0), "A throw was skipped or repeated.");
      demand(shake.lost >= held.shake.lost, checks.MISCOUNT);
      if (result) note(result);
      if (gap && held.shake.pinned) memory.owed.push(held);
      if (ahead) held = undefined;
      else checks.checkSteady(held, message.state);
    }
    latest = message.state;
    const names = held?.shake.pinned ? held.names : seats.map(({ name }) => name);
    memory.held = {
      secrets: {},
      sent: [],
      ...held,
      shake,
      names,
      dice,
      bets: checks.betsOf(latest),
    };
  }

  /** Fetch the proofs of attempts that ended while this page was away. */
  async function collect() {
    const [state, held] = [latest, memory.owed[0]];
    if (!held || fetching || memory.failure) return;
    fetching = true;
    const path = `${session.path}/proofs/${held.shake.attempt}`;
    const proof = await api("GET", path).catch((error) => error);
    // Only a plain denial counts against the host; the rest may be the network's doing.
    const troubled = proof instanceof ApiError && proof.code !== "no-proof";
    if (troubled) await new Promise((wake) => setTimeout(wake, RETRY_MS));
    fetching = false;
    if (!troubled) checkOwed(held, proof, state);
    collect();
  }

  /** @type {(held: Held, proof: Proof & {move: string}, state: State) => void} */
  function checkOwed(held, proof, state) {
    const { attempt, lost } = held.shake;
    attend(() => {
      demand(proof.move, "A throw vanished without a proof.");
      const result = checks.checkProof(id, held, proof, proof.move);
      if (shakeOf(state).attempt === attempt + 1) checks.checkOutcome(held, result, state);
      demand(result.faces || result.caller || shakeOf(state).lost > lost, checks.MISCOUNT);
      memory.owed.shift();
      note(result);
    });
  }

  document.addEventListener("visibilitychange", () => attend(() => {}));
  return (message) => {
    // Every greeting is answered with presence, so a new socket is told everything again.
    if (message.type === "presence") said = "";
    attend(() => follow(message));
    collect();
  };
}
