/** @import { Session } from "./session.js" */
/** @import { Seat } from "../shared/replies.js" */
/** @import { Action } from "./widgets.js" */
import { api } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { may } from "./session.js";
import { buttons, complain, dialog, rows, select, sync } from "./widgets.js";

const TIMERS = [0, 20, 45, 90, 300];

/**
 * What can be done about a seat: by its owner, or by the host for a bot or an absent player.
 * @param {Session} session
 * @param {Seat} seat
 */
function seatActions(session, seat) {
  const { name } = seat;
  /** @type {Action[]} */
  const actions = [];
  /** @type {(label: string, run: () => unknown) => unknown} */
  const add = (label, run) => actions.push({ key: label, label, name: `${label}: ${name}`, run });
  const move = (/** @type {string} */ words) => () => session.move(name, words);
  if (session.tokens.has(name)) {
    if (may(seat, "buy")) {
      add("Buy more", () => {
        dialog("menu").close();
        session.dispatchEvent(new CustomEvent("buy", { detail: name }));
      });
    }
    if (may(seat, "leave")) add("Leave", move("leave"));
  } else if (session.host && !session.state.reckoning && (seat.bot || !seat.present)) {
    if (may(seat, "pass")) add("Pass the box", move("pass"));
    if (may(seat, "throw") && !session.realDice) {
      add("Throw", () => {
        dialog("menu").close();
        session.move(name, "throw");
      });
    }
    add("Remove", move("leave"));
  }
  return actions;
}

async function listCharacters() {
  /** @type {{characters: Record<string, string>}} */
  const { characters } = await api("GET", "/api/choices");
  for (const [name, manner] of Object.entries(characters)) {
    select("character").add(new Option(`${name}: ${manner}`, name));
  }
}

/**
 * The seats, and the host's tools.
 * @param {Session} session
 */
export function mountMenu(session) {
  const menu = dialog("menu");
  const timer = select("turn-timer");
  let ending = false;

  byId("open-menu").addEventListener("click", () => menu.showModal());
  byId("add-bot").addEventListener("click", () => {
    const character = select("character").value;
    session.ask("POST", "/bots", character ? { character } : {});
  });
  timer.addEventListener("change", () =>
    session.ask("PATCH", "", { turn_timer: Number(timer.value) }),
  );
  menu.addEventListener("close", () => confirmEnding(false));
  if (session.host) listCharacters().catch(complain);
  for (const link of document.querySelectorAll(".record-link")) {
    link.setAttribute("href", `${session.path}/record`);
  }

  /** @param {boolean} asked */
  function confirmEnding(asked) {
    ending = asked;
    session.redraw();
  }

  /** @param {Seat} seat */
  function seatRow(seat) {
    const note = seat.bot ? `${seat.bot} bot` : seat.present ? "here" : "away";
    const sums = `${session.money(seat.purse)} (${session.gain(seat.net)}), ${note}`;
    const text = [el("bdi", {}, seat.name), " ", el("small", {}, sums)];
    return { key: seat.name, text, actions: seatActions(session, seat) };
  }

  let shownTimer = -1;
  return () => {
    const { seats, reckoning } = session.state;
    const seconds = session.state.turn_timer ?? 0;
    const hosting = Boolean(session.host) && !reckoning;
    rows(byId("roster"), seats.map(seatRow));
    byId("add-player").hidden = Boolean(reckoning);
    byId("host-tools").hidden = !hosting;
    byId("timer-field").hidden = session.realDice;
    if (seconds !== shownTimer) {
      const lengths = [...new Set([...TIMERS, seconds])].sort((a, b) => a - b);
      sync(
        timer,
        lengths,
        String,
        (each) => new Option(each ? `${each} seconds` : "Off", String(each)),
      );
      timer.value = String(seconds);
      shownTimer = seconds;
    }
    const end = ending
      ? {
          key: "end",
          label: "Yes, end it for everyone",
          look: "alarm",
          run: () => session.ask("POST", "/end"),
        }
      : { key: "end", label: "End the game", run: () => confirmEnding(true) };
    const done = { key: "done", label: "Done", look: "primary", run: () => menu.close() };
    buttons(byId("menu-actions"), hosting ? [end, done] : [done]);
  };
}
