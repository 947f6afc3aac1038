import { byId, el } from "../shared/dom.js";
import { box } from "./scene.js";
import { isStill, pause } from "./widgets.js";

/** The turns about x and y that bring each face, from 1 to 6, to the front of the cube. */
const TURNS = [
  [0, 0],
  [0, -90],
  [-90, 0],
  [90, 0],
  [0, 90],
  [0, 180],
];

const tray = byId("dice");
const cubes = [0, 1].map(() =>
  el("div", { class: "cube" }, ...TURNS.map((_, at) => el("i", { class: `face face-${at + 1}` }))),
);
const dice = cubes.map((cube) => el("div", { class: "die" }, cube));
tray.append(...dice);

/**
 * @param {number} face
 * @param {number} at which die
 * @param {number} [spin] degrees still to turn before it rests
 */
function pose(face, at, spin = 0) {
  const [x, y] = TURNS[face - 1];
  const lean = `rotateX(14deg) rotateY(-10deg) rotateZ(${(at ? 9 : -14) + face * 2}deg)`;
  return `${lean} rotateX(${x + spin}deg) rotateY(${y + spin * 0.75}deg)`;
}

/** From the middle of the table to the box, in pixels. */
function towardsBox() {
  const from = (box() ?? tray).getBoundingClientRect();
  const middle = tray.getBoundingClientRect();
  return [from.x - middle.x - middle.width / 2, from.y - middle.y];
}

/**
 * @param {number[] | null} faces this round's latest throw
 * @param {boolean} inAir
 */
export function showDice(faces, inAir) {
  if (inAir && !tray.classList.contains("air") && !isStill()) {
    const [x, y] = towardsBox();
    const flight = [{ translate: `${x}px ${y}px`, scale: 0.4, offset: 0 }];
    for (const die of dice) die.animate(flight, { duration: 550, easing: "ease-out" });
  }
  tray.className = inAir ? "air" : faces ? "" : "unthrown";
  cubes.forEach((cube, at) => {
    cube.style.transform = pose(faces?.[at] ?? 1, at);
  });
  const resting = faces ? `The dice show ${faces.join(" and ")}` : "The dice, not yet thrown";
  tray.setAttribute("aria-label", inAir ? "The dice are in the air" : resting);
  byId("total").textContent = faces && !inAir ? String(faces[0] + faces[1]) : "";
}

/**
 * Tumble the dice to rest. A coaxed second die creeps out of the box after the first.
 * @param {number[]} faces
 * @param {boolean} coaxed
 * @param {number} ms how long it all takes
 */
export async function land(faces, coaxed, ms) {
  const [x, y] = towardsBox();
  const wasInAir = tray.classList.contains("air");
  tray.className = "";
  byId("total").textContent = "";
  cubes.forEach((cube, at) => {
    const slow = coaxed && at === 1;
    const duration = at ? ms : Math.min(ms * 0.85, 730);
    const easing = slow ? "cubic-bezier(.7,0,.5,1)" : "cubic-bezier(.2,.6,.35,1)";
    const rest = pose(faces[at], at);
    cube.style.transform = rest;
    cube.animate({ transform: [pose(faces[at], at, at ? 600 : -640), rest] }, { duration, easing });
    const bounce = { scale: slow ? [0.3, 1, 1] : [1.3, 0.95, 1.14, 0.98, 1.04, 1] };
    dice[at].animate(bounce, { duration });
    if (slow || !wasInAir) {
      dice[at].animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration, easing });
    }
  });
  // A timer, since animations never finish in a tab that has been hidden meanwhile.
  await pause(ms);
}
