/** @import { Prompt } from "./prompts.js" */
/** @import { Session } from "./session.js" */
/** @import { Action } from "./widgets.js" */
import { byId } from "../shared/dom.js";
import { AmountPicker } from "./amount.js";
import { speak } from "./calls.js";
import { FacePad } from "./pad.js";
import { promptFor } from "./prompts.js";
import { nextSeat, throwsForCaster, whoseMove } from "./turn.js";
import { buttons, nameOptions, select } from "./widgets.js";

/**
 * The prompt and the buttons by which this device's seats move.
 * @param {Session} session
 */
export function mountControls(session) {
  const controls = byId("controls");
  const acting = select("acting");
  const picker = new AmountPicker(session);
  const pad = new FacePad(session);
  /** @type {{name: string | null, instead: string | null}} */
  let wish = { name: null, instead: null };
  let round = session.state.round;
  let spoken = "";

  /**
   * @param {string | null} name
   * @param {string | null} instead
   */
  function want(name, instead) {
    wish = { name, instead };
    session.redraw();
  }

  /**
   * @param {string | null} player
   * @param {string} move
   */
  async function play(player, move) {
    if (await session.move(player, move)) want(null, null);
  }

  acting.addEventListener("change", () => want(acting.value, null));
  session.addEventListener("pick", (event) =>
    want(/** @type {CustomEvent} */ (event).detail, null),
  );
  session.addEventListener("buy", (event) =>
    want(/** @type {CustomEvent} */ (event).detail, "buy"),
  );

  /**
   * @param {Prompt} offered
   * @param {string | undefined} name
   */
  function drawPrompt({ deciding, hint }, name) {
    const shared = session.mine.length > 1;
    acting.hidden = !shared;
    nameOptions(
      acting,
      session.mine.map((seat) => seat.name),
    );
    acting.value = name ?? "";
    const own = shared ? "" : "Your move.";
    const turn = deciding ? own : whoseMove(session);
    const advice = pad.first ? `The first die is ${pad.first}. Tap the second.` : hint;
    byId("turn").replaceChildren(...session.prose(turn));
    byId("advice").replaceChildren(...session.prose(advice));
    controls.classList.toggle("deciding", Boolean(deciding));
    document.title = deciding ? "Your move · Hazard" : "Hazard";
    const prompt = deciding ? `${shared ? `${name}:` : own} ${hint}` : "";
    if (prompt && prompt !== spoken) speak(prompt);
    spoken = prompt;
  }

  /** @param {Prompt} offered */
  function drawButtons({ lead, options = [], others = [], sizing, pad: padded }) {
    const usable = (/** @type {Action} */ action) =>
      session.busy ? { ...action, run: null } : action;
    const big = lead ?? {
      label: session.state.reckoning ? "Game over" : "Waiting…",
      run: null,
      look: "",
    };
    const clear = { key: "clear", label: "Clear the first die", run: () => pad.clear() };
    buttons(byId("options"), options.map(usable));
    buttons(byId("lead"), [usable({ ...big, key: "lead", look: `primary ${big.look ?? ""}` })]);
    buttons(byId("others"), pad.first ? [clear] : others.map(usable));
    byId("exact").hidden = !sizing;
    byId("lead").hidden = Boolean(padded);
  }

  return () => {
    if (round !== session.state.round) wish = { name: null, instead: null };
    round = session.state.round;
    const focused = document.activeElement;
    const wasInside = controls.contains(focused);
    const seat = session.mine.find(({ name }) => name === wish.name) ?? nextSeat(session);
    const turnTo = (/** @type {string | null} */ instead) =>
      want(instead && (seat?.name ?? null), instead);
    const offered = promptFor({ session, seat, instead: wish.instead, turnTo, play, picker });
    const keepsScore =
      session.realDice && session.host && (session.state.over || throwsForCaster(session));
    const joining = !seat && !session.state.reckoning && !keepsScore;
    byId("join").hidden = !joining;
    byId("moves").hidden = joining;
    pad.draw(Boolean(offered.pad));
    drawPrompt(offered, seat?.name);
    drawButtons(offered);
    // When the focused control goes away, the keyboard carries on from the big button.
    if (wasInside && (!focused?.isConnected || focused.closest("[hidden]"))) {
      byId(offered.pad ? "pad" : "lead")
        .querySelector("button")
        ?.focus({ preventScroll: true });
    }
  };
}
