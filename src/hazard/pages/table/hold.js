/** @import { Session } from "./session.js" */
import { dialog } from "./widgets.js";

/** Bots wait only for as long as they go on hearing that they should. */
const REMIND_MS = 5000;

/**
 * Keep the bots waiting while the side bets are open, or How to play hides a lone player's question.
 * @param {Session} session
 */
export function mount(session) {
  let holding = false;

  function isWanted() {
    const { seats, question, reckoning } = session.state;
    const people = seats.filter(({ bot }) => !bot).length;
    if (session.realDice || reckoning || !session.mine.length || people === seats.length)
      return false;
    return dialog("side").open || (dialog("help").open && people === 1 && question !== null);
  }

  function draw() {
    if (holding === isWanted()) return;
    holding = !holding;
    session.pace(holding ? "hold" : "go-on");
  }

  for (const name of ["side", "help"]) dialog(name).addEventListener("close", draw);
  setInterval(() => holding && session.pace("hold"), REMIND_MS);
  return draw;
}
