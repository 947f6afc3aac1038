/** @import { Session } from "./session.js" */
/** @import { Seat } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { isStill } from "./widgets.js";

/** The row and column of each place round a small table, clockwise from the near edge. */
const RING = "5/2 5/1 4/1 3/1 2/1 1/1 1/2 1/3 2/3 3/3 4/3 5/3".split(" ");

/** The box, which nobody holds at an empty table. */
export const box = () => document.getElementById("box");

/** @param {string} name */
export function seatParts(name) {
  const seat = [...byId("seats").children].find((node) => node.getAttribute("data-key") === name);
  return seat && { plaque: seat, pile: seat.querySelector(".pile b") ?? byId("dice") };
}

/**
 * @param {HTMLElement} node
 * @param {number} turn how far round the table, clockwise from the near edge, from 0 to 1
 */
function place(node, turn) {
  // Counting from the near edge on either side keeps the two sides alike.
  const steps = Math.round(Math.min(turn, 1 - turn) * RING.length);
  node.style.setProperty("--cell", RING.at(turn > 0.5 ? -steps : steps) ?? "");
  node.style.setProperty("--x", (-Math.sin(turn * 2 * Math.PI)).toFixed(3));
  node.style.setProperty("--y", Math.cos(turn * 2 * Math.PI).toFixed(3));
}

/**
 * A name, split where it parts from the likest other, so that what they share is cut short first.
 * @param {string} name
 * @param {Seat[]} seats
 */
function nameTag(name, seats) {
  const letters = [...name];
  const others = seats.map((seat) => [...seat.name]);
  const shared = others.map((other) => letters.findIndex((letter, at) => letter !== other[at]));
  const parting = Math.max(0, ...shared);
  const word = letters.lastIndexOf(" ", parting) + 1;
  const at = parting - word < 4 ? word : parting;
  const parts = [letters.slice(0, at), letters.slice(at)].filter((part) => part.length);
  return el("bdi", { title: name }, ...parts.map((part) => el("span", {}, part.join(""))));
}

/**
 * What a player has on the table or, until they next bet, what the last round came to.
 * @param {Session} session
 * @param {Seat} seat
 */
function chips({ state, money, gain }, { name, inside, side }) {
  const bets = state.bets.filter(({ player }) => player === name);
  const laid = bets.reduce((sum, bet) => sum + bet.amount, 0);
  const wins = bets.reduce((sum, bet) => sum + bet.wins, 0);
  const results = new Map(Object.entries(state.last_round?.results ?? {}));
  const result = state.betting_open && !laid && !inside ? (results.get(name) ?? 0) : 0;
  const backs = { class: bets[0]?.backs_caster ? "for" : "against" };
  return [
    result !== 0 && el("b", { class: result > 0 ? "gain" : "gain lost" }, gain(result)),
    (laid > 0 || inside) && el("b", backs, laid ? money(laid) : "in"),
    wins > 0 && el("small", {}, `to win ${money(wins)}`),
    side > 0 && el("b", { class: "side" }, `side ${money(side)}`),
  ];
}

/**
 * @param {Session} session
 * @param {Seat} seat
 */
function seatCard(session, seat) {
  const { state, money } = session;
  const { name } = seat;
  const mine = session.tokens.has(name);
  const away = !seat.bot && !seat.present && !mine;
  const casts = name === state.caster;
  const toMove = state.awaited.length ? state.awaited.includes(name) : casts;
  const looks = [
    mine && session.mine.length === 1 && "mine",
    (away || !seat.worth) && "away",
    toMove && !state.over && !state.reckoning && "awaited",
  ];
  const hosts = name === state.host && state.seats.some((each) => !each.bot && each !== seat);
  const unseen = [casts && "caster", seat.bot && "bot"].filter(Boolean);
  const onclick = () => session.tell("pick", { name, instead: null });
  return el(
    "li",
    { "data-key": name, class: looks.filter(Boolean).join(" "), onclick },
    el(
      "div",
      { class: "plaque" },
      nameTag(name, state.seats),
      el("span", { class: "purse" }, money(state.reckoning ? seat.worth : seat.purse)),
      hosts && el("em", {}, "host"),
      away && el("em", {}, "away"),
      el("span", { class: "visually-hidden" }, unseen.join(", ")),
    ),
    // Bets that an ending found on the table have gone back to their owners.
    el("div", { class: "pile" }, state.reckoning && state.on_table ? [] : chips(session, seat)),
    casts && el("div", { id: "box" }),
  );
}

/** @param {DOMRect} from where the last caster had the box */
function slideBox(from) {
  const to = box()?.getBoundingClientRect();
  if (!to || isStill()) return;
  const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
  box()?.animate({ translate }, { duration: 600, easing: "ease-in-out" });
}

/**
 * The table itself: who sits where, their money, and the box.
 * @param {Session} session
 */
export function mountScene(session) {
  return () => {
    const { seats, main, chance, house } = session.state;
    const nearest = Math.max(0, seats.indexOf(session.mine[0]));
    const cards = seats.map((seat, at) => {
      const card = seatCard(session, seat);
      place(card, ((at - nearest + seats.length) % seats.length) / seats.length);
      return card;
    });
    const held = box();
    const from = held?.getBoundingClientRect();
    render(byId("seats"), cards);
    if (from?.width && held !== box()) slideBox(from);
    const marks = Object.entries({ Main: main, Chance: chance }).map(
      ([word, total]) => total && el("span", {}, word, el("b", {}, total)),
    );
    render(byId("marks"), marks);
    render(byId("house"), house !== 0 && `House ${session.gain(house)}`);
  };
}
