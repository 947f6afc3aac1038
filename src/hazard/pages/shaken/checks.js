/** @import { Changed, State } from "../shared/replies.js" */
/** @import { Held, Proof, Result, Shake } from "./types.js" */
import { commitment, digest, facesOf, SERVER } from "./derive.js";

const ENDINGS = ["thrown", "dice-called", "throw-voided"];
const LIST = "The list of shakers was changed.";
const VERDICT = "The call of dice was changed.";
const FACES = "The dice shown are not what the secrets make.";
export const MISCOUNT = "Lost throws were miscounted.";

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(holds: unknown, cause: string) => void} */
export function demand(holds, cause) {
  if (!holds) throw new Error(cause);
}

/** @param {State} state which must have an attempt in hand, at a table with shaken dice */
export function shakeOf({ shake }) {
  if (!shake) throw new Error("The table stopped shaking its dice.");
  return shake;
}

/** @param {State} state */
export const betsOf = (state) => [state.caster, state.main, state.chance, state.bets, state.offers];

/** @type {(held: Held, state: State) => void} Within an attempt, nothing is taken back. */
export function checkSteady({ shake: was, bets, dice }, state) {
  const now = shakeOf(state);
  checkResting(dice, state);
  checkCount(was, now, []);
  // No page reveals before the pinning, so a server that draws again on a restart gains nothing.
  if (!was.pinned) return;
  demand(now.pinned && same(was.commitments, now.commitments), LIST);
  demand(!was.verdict || same(was.verdict, now.verdict), VERDICT);
  demand(same(bets, betsOf(state)), "The bets changed with the dice in the air.");
}

/** @type {(table: string, held: Held, proof: Proof, move: string) => Result} */
export function checkProof(table, { shake, names, sent }, proof, move) {
  const { attempt, commitments, verdict } = shake;
  const { secrets, caller } = proof;
  demand(proof.attempt === attempt, "The proof is of another throw.");
  demand(shake.pinned && same(commitments, proof.commitments), LIST);
  demand(!verdict || verdict.caller === caller, VERDICT);
  for (const [seat, secret] of Object.entries(secrets)) {
    const kept = commitment(table, attempt, seat, secret) === commitments[seat];
    demand(kept && /^[0-9a-f]{64}$/.test(secret), "A secret was swapped.");
  }
  demand(secrets[SERVER], "The server kept back its secret.");
  const seats = Object.keys(commitments).filter((seat) => seat !== SERVER);
  demand(
    seats.every((seat) => Object.hasOwn(names, seat)),
    LIST,
  );
  const missing = seats.filter((seat) => !secrets[seat]).map((seat) => names[+seat]);
  demand(same(missing, proof.missing), "The wrong player was blamed for a missing secret.");
  const faces = missing.length ? null : facesOf(digest(table, attempt, secrets));
  const made = move.replace(/^[^:]*: | coaxed$/g, "");
  if (caller !== null) demand(move === `${caller}: call-dice`, VERDICT);
  else if (!faces) demand(made === "no-throw unshaken", "A throw counted without every secret.");
  else demand(made.startsWith("throw"), "A throw was voided with no secret missing.");
  demand(same(faces, proof.faces), FACES);
  demand(caller !== null || !faces || made === `throw ${faces.join(" ")}`, FACES);
  const shakers = seats.filter((seat) => secrets[seat]).map((seat) => names[+seat]);
  const blamed = sent.some((seat) => !secrets[seat]);
  return { attempt, faces, caller, missing, shakers, mine: sent.length > 0, blamed };
}

/** @type {(table: string, held: Held, change: Changed) => Result | undefined} */
export function checkChange(table, held, { proof, moves, events, state }) {
  const ends = events.filter(({ kind }) => ENDINGS.includes(kind));
  const throws = moves.some((move) => /: (throw|no-throw|call-dice)/.test(move));
  demand(proof || !(ends.length || throws), "A throw came with no proof.");
  if (!proof) return;
  demand(held.shake.verdict && moves.length === 1, "A throw came before bets and calls closed.");
  const result = checkProof(table, held, proof, moves[0]);
  const stood = (result.caller === null && result.faces) || false;
  demand(ends.length === 1 && same("faces" in ends[0] && ends[0].faces, stood), FACES);
  checkOutcome(held, result, state);
  return result;
}

/** @type {(held: Held, result: Result, state: State) => void} */
export function checkOutcome({ shake, dice }, { faces, caller, missing }, state) {
  checkResting((caller === null && faces) || dice, state);
  checkCount(shake, shakeOf(state), missing, caller === null && !faces);
}

/** @type {(dice: number[] | null, state: State) => void} Old dice may be cleared away. */
function checkResting(dice, state) {
  demand(!dice || !state.dice || same(dice, state.dice), FACES);
}

/** @type {(was: Shake, now: Shake, missing: string[], lost?: boolean) => void} */
function checkCount(was, now, missing, lost = false) {
  const due = new Map(Object.entries(was.missed));
  for (const name of missing) due.set(name, (due.get(name) ?? 0) + 1);
  const agrees = same([...due].sort(), Object.entries(now.missed).sort());
  demand(agrees && now.lost === was.lost + +lost, MISCOUNT);
}
