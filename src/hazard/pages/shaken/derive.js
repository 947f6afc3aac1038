/** @import { Hexes } from "./types.js" */
import { sha256 } from "./sha256.js";

export const SERVER = "255";

/** @param {Iterable<number>} bytes */
export const hex = (bytes) => [...bytes].map((n) => n.toString(16).padStart(2, "0")).join("");

/** @type {(label: string, table: string, attempt: number, secrets: Hexes) => number[]} */
function hash(label, table, attempt, secrets) {
  // Whole-number keys come in rising order, which is seat order.
  const parts = Object.entries(secrets).map(([seat, secret]) => hex([+seat]) + secret);
  const pairs = [table, attempt.toString(16).padStart(16, "0"), ...parts].join("").match(/../g);
  const bytes = (pairs ?? []).map((pair) => Number.parseInt(pair, 16));
  return sha256([...new TextEncoder().encode(label), ...bytes]);
}

/** @type {(table: string, attempt: number, seat: string, secret: string) => string} */
export const commitment = (table, attempt, seat, secret) =>
  hex(hash("hazard-commit-v1", table, attempt, { [seat]: secret }));

/** @type {(table: string, attempt: number, secrets: Hexes) => number[]} */
export const digest = (...parts) => hash("hazard-throw-v1", ...parts);

/** @param {number[]} bytes of which those from 252 up would favour the low faces */
export function facesOf(bytes) {
  const fair = [];
  for (; fair.length < 2; bytes = sha256(bytes)) fair.push(...bytes.filter((n) => n < 252));
  return fair.slice(0, 2).map((n) => (n % 6) + 1);
}
