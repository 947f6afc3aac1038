/** @import { Session } from "./session.js" */
/** @import { Seat } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";
import { sync } from "./widgets.js";

const ROOMY_SEATS = 4;

/** @param {string} name */
export function seatParts(name) {
  const seat = [...byId("seats").children].find((node) => node.getAttribute("data-key") === name);
  return seat && { plaque: seat.children[0], pile: seat.children[1] };
}

/**
 * @param {HTMLElement} node
 * @param {number} turn how far round the table, clockwise from the near edge, from 0 to 1
 */
function place(node, turn) {
  const x = -Math.sin(turn * 2 * Math.PI);
  node.style.setProperty("--flank", Math.abs(x) > 0.7 ? "1" : "0");
  node.style.setProperty("--inward", x > 0.01 ? "-1" : "1");
  node.style.setProperty("--x", x.toFixed(3));
  node.style.setProperty("--y", Math.cos(turn * 2 * Math.PI).toFixed(3));
}

/**
 * @param {Session} session
 * @param {HTMLElement} node
 * @param {Seat} seat
 */
function drawSeat(session, node, seat) {
  const { state, money } = session;
  const [plaque, pile] = node.children;
  const mine = session.tokens.has(seat.name);
  const away = !seat.bot && !seat.present && !mine;
  const casts = seat.name === state.caster;
  node.classList.toggle("mine", mine && session.mine.length === 1);
  node.classList.toggle("away", away);
  const toMove = state.awaited.length ? state.awaited.includes(seat.name) : casts;
  node.classList.toggle("awaited", toMove && !state.over && !state.reckoning);
  plaque.replaceChildren(
    el("bdi", { title: seat.name }, seat.name),
    el("span", {}, money(seat.purse)),
    el(
      "small",
      {},
      [casts && "caster", seat.bot && "bot", away && "away"].filter(Boolean).join(", "),
    ),
  );

  const bets = state.bets.filter(({ player }) => player === seat.name);
  const laid = bets.reduce((sum, bet) => sum + bet.amount, 0);
  const wins = bets.reduce((sum, bet) => sum + bet.wins, 0);
  pile.className = `pile ${bets[0]?.backs_caster ? "for" : "against"}`;
  pile.replaceChildren();
  if (laid) pile.append(el("b", {}, money(laid)));
  else if (seat.inside) pile.append(el("b", {}, "in"));
  if (wins) pile.append(el("small", {}, "to win ", el("span", {}, money(wins))));
}

/**
 * The table itself: who sits where, their money, and the box.
 * @param {Session} session
 */
export function mountScene(session) {
  /** @param {Seat} seat */
  function createSeat({ name }) {
    const onclick = () =>
      session.dispatchEvent(new CustomEvent("pick", { detail: { name, instead: null } }));
    return el("li", {}, el("div", { class: "plaque", onclick }), el("div"));
  }

  return () => {
    const { seats, caster, main, chance, house } = session.state;
    const nearest = Math.max(0, seats.indexOf(session.mine[0]));
    byId("scene").classList.toggle("crowded", seats.length > ROOMY_SEATS);
    byId("box").hidden = caster === null;
    sync(
      byId("seats"),
      seats,
      ({ name }) => name,
      createSeat,
      (node, seat, at) => {
        const turn = (at - nearest) / seats.length;
        place(node, turn);
        if (seat.name === caster) place(byId("box"), turn);
        drawSeat(session, node, seat);
      },
    );
    byId("marks").replaceChildren(
      ...Object.entries({ Main: main, Chance: chance })
        .filter(([, total]) => total)
        .map(([word, total]) => el("span", {}, word, el("b", {}, String(total)))),
    );
    byId("house").textContent = house ? `House ${session.gain(house)}` : "";
  };
}
