/** @import { Session } from "./session.js" */
/** @import { State } from "../shared/replies.js" */
/** @import { TableEvent } from "../shared/messages.js" */
import { byId, el } from "../shared/dom.js";
import { seatParts } from "./scene.js";

const scene = byId("scene");

/** @param {Element} node */
function centre(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  const origin = scene.getBoundingClientRect();
  return `${x + width / 2 - origin.x}px ${y + height / 2 - origin.y}px`;
}

/**
 * @param {Element | undefined} from
 * @param {Element | undefined} to
 */
function slide(from, to, wait = 0) {
  if (!from || !to) return;
  const path = { translate: [centre(from), centre(to)], opacity: [1, 1] };
  for (let count = 0; count < 4; count++) {
    const coin = el("i", { class: "coin" });
    scene.append(coin);
    const timing = { duration: 480, delay: wait + count * 70, easing: "ease-in-out" };
    coin.animate(path, timing).onfinish = () => coin.remove();
  }
}

/**
 * Slide coins wherever a change has moved money.
 * @param {Session} session
 * @param {State} before
 * @param {TableEvent[]} events
 */
export function moveCoins(session, before, events) {
  const ended = events.some(({ kind }) => kind === "round-ended") && session.state.last_round;
  if (!ended) {
    for (const { name, purse } of session.state.seats) {
      const was = before.seats.find((seat) => seat.name === name)?.purse ?? purse;
      const parts = seatParts(name);
      if (purse < was) slide(parts?.plaque, parts?.pile);
      if (purse > was) slide(parts?.pile, parts?.plaque);
    }
    return;
  }
  for (const [name, gain] of Object.entries(ended.results)) {
    const parts = seatParts(name);
    if (!parts || !gain) continue;
    if (gain < 0) slide(parts.plaque, byId("dice"));
    else slide(byId("dice"), parts.plaque, 500);
  }
}
