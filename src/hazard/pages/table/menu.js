/** @import { Session } from "./session.js" */
/** @import { Seat } from "../shared/replies.js" */
/** @import { Action } from "./widgets.js" */
import { api, app } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { may } from "./session.js";
import { shareSeat } from "./share.js";
import { buttons, complain, dialog, rows, select } from "./widgets.js";

const TIMERS = [0, 20, 45, 90, 300];

/**
 * What can be done about a seat: by its owner, or by the host for a bot or an absent player.
 * @param {Session} session
 * @param {Seat} seat
 * @returns {Action[]}
 */
function seatActions(session, seat) {
  const { name, bot, present } = seat;
  const own = session.tokens.has(name);
  if (session.state.reckoning || !(own || (session.host && (bot || !present)))) return [];
  const buy = () => {
    dialog("menu").close();
    session.tell("pick", { name, instead: "buy" });
  };
  const offered = [
    own && may(seat, "buy") && { label: "Buy more", run: buy },
    !bot &&
      !app && { label: own ? "Change device" : "Seat link", run: () => shareSeat(session, name) },
    { label: own ? "Leave" : "Remove", run: () => session.leave(name) },
  ];
  return offered.flatMap((each) =>
    each ? [{ ...each, key: each.label, name: `${each.label}: ${name}` }] : [],
  );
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
export function mount(session) {
  const menu = dialog("menu");
  const timer = select("turn-timer");

  /** @type {(seconds: number, start: boolean) => unknown} */
  const setTimer = (turn_timer, start) => session.ask("PATCH", "", { turn_timer, start });
  byId("start-clock").addEventListener("click", () => setTimer(session.state.turn_timer, true));
  byId("add-bot").addEventListener("click", () => {
    const character = select("character").value;
    session.ask("POST", "/bots", character ? { character } : {});
  });
  timer.addEventListener("change", () => setTimer(Number(timer.value), false));
  listCharacters().catch(complain);

  async function end() {
    const agreed = await session.agrees("End the game for everyone?", "Yes, end it", {
      move: "end",
    });
    if (agreed) session.ask("POST", "/end");
  }

  /** @param {Seat} seat */
  function seatRow(seat) {
    const note = seat.bot ? `${seat.bot} bot` : seat.present ? "here" : "away";
    const role = seat.name === session.state.host ? "host, " : "";
    const purse = session.state.reckoning ? seat.worth : seat.purse;
    const sums = `${session.money(purse)} (${session.gain(seat.net)}), ${role}${note}`;
    const text = [el("bdi", {}, seat.name), " ", el("small", {}, sums)];
    return { key: seat.name, text, actions: seatActions(session, seat) };
  }

  return () => {
    const { seats, reckoning, turn_timer: seconds, clock_started } = session.state;
    const hosting = Boolean(session.host) && !reckoning;
    rows(byId("roster"), seats.map(seatRow));
    byId("add-player").hidden = Boolean(reckoning);
    byId("host-tools").hidden = !hosting;
    byId("timer-field").hidden = session.realDice || Boolean(app);
    byId("start-clock").hidden = clock_started || !seconds;
    const lengths = [...new Set([...TIMERS, seconds])].sort((a, b) => a - b);
    const options = lengths.map((value) =>
      el("option", { value }, value ? `${value} seconds` : "Off"),
    );
    render(timer, options);
    if (timer.value !== `${seconds}`) timer.value = `${seconds}`;
    const done = { key: "done", label: "Done", look: "primary", run: () => menu.close() };
    buttons(
      byId("menu-actions"),
      hosting ? [{ key: "end", label: "End the game", run: end }, done] : [done],
    );
  };
}
