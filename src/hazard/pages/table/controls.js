/** @import { Prompt } from "./prompts.js" */
/** @import { Session } from "./session.js" */
/** @import { Action } from "./widgets.js" */
import { byId } from "../shared/dom.js";
import { AmountPicker } from "./amount.js";
import { speak } from "./calls.js";
import { FacePad } from "./pad.js";
import { promptFor } from "./prompts.js";
import { buttons, nameOptions, select } from "./widgets.js";

/** @typedef {{name: string | null, instead: string | null}} Choice a seat and a move, if chosen */

/** @type {Choice} */
const AS_ADVISED = { name: null, instead: null };

/** @param {Session} session */
function whoseMove({ state, rolling, tokens }) {
  if (state.reckoning) return state.reckoning.headline;
  if (state.lands_at || rolling) return "The dice are in the air…";
  if (state.over) return "Waiting for players.";
  const [first, ...rest] = state.awaited;
  if (first && rest.length > 1) return `Waiting for ${first} and ${rest.length} others.`;
  if (first) return `Waiting for ${state.awaited.join(" and ")}.`;
  return tokens.has(state.caster ?? "")
    ? "The others are betting."
    : `${state.caster} has the box.`;
}

/**
 * The prompt and the buttons by which this device's seats move.
 * @param {Session} session
 */
export function mountControls(session) {
  const controls = byId("controls");
  const acting = select("acting");
  const picker = new AmountPicker(session);
  const pad = new FacePad(session);
  let choice = AS_ADVISED;
  let round = session.state.round;
  let spoken = "";

  /** @param {Choice} chosen */
  function choose(chosen) {
    choice = chosen;
    session.redraw();
  }

  /**
   * @param {string | null} player
   * @param {string} move
   */
  async function play(player, move) {
    const { stakes } = session.about.rules.settings;
    if (player && stakes === "pot" && move.startsWith("cover")) {
      if (!(await session.agrees("Put this in the pot?", "Yes, put it in", { move, player })))
        return;
    }
    if (!(await session.move(player, move))) return;
    if (move === "withdraw") picker.forget();
    choose(AS_ADVISED);
  }

  acting.addEventListener("change", () => choose({ name: acting.value, instead: null }));
  session.on("pick", choose);

  /**
   * @param {Prompt} prompt
   * @param {string | undefined} name
   */
  function drawWords({ deciding, hint }, name) {
    const shared = session.mine.length > 1;
    acting.hidden = !shared;
    nameOptions(
      acting,
      session.mine.map((seat) => seat.name),
    );
    acting.value = name ?? "";
    const own = shared ? "" : "Your move.";
    const advice = pad.first ? `The first die is ${pad.first}. Tap the second.` : hint;
    byId("turn").replaceChildren(...session.prose(deciding ? own : whoseMove(session)));
    byId("advice").replaceChildren(...session.prose(advice));
    controls.classList.toggle("deciding", Boolean(deciding));
    document.title = deciding ? "Your move · Hazard" : "Hazard";
    const words = deciding ? `${shared ? `${name}:` : own} ${hint}` : "";
    if (words && words !== spoken) speak(words);
    spoken = words;
  }

  /** @param {Prompt} prompt */
  function drawButtons({ lead, options = [], others = [], call, sizing, pad: padded }) {
    const usable = (/** @type {Action} */ action) =>
      session.busy && action.key !== "skip" ? { ...action, run: null } : action;
    const clear = { key: "clear", label: "Clear the first die", run: () => pad.clear() };
    const big = lead ?? { key: "none", label: "Waiting…", run: null };
    // One button whatever the amount, but a new one for another player or another kind of move.
    const key = big.key.replace(/ \d+$/, "");
    buttons(byId("options"), options.map(usable));
    buttons(byId("lead"), [usable({ ...big, key, look: "primary" })]);
    buttons(byId("others"), pad.first ? [clear] : others.map(usable));
    buttons(byId("interject"), call ? [usable({ ...call, look: "alarm" })] : []);
    byId("exact").hidden = !sizing;
    byId("lead").hidden = Boolean(padded);
  }

  return () => {
    const { state, mine } = session;
    if (round !== state.round) choice = AS_ADVISED;
    round = state.round;
    const focused = document.activeElement;
    const wasInside = controls.contains(focused);
    const [seat] = [choice.name, ...state.order].flatMap((name) =>
      mine.filter((each) => each.name === name),
    );
    const turnTo = (/** @type {string | null} */ instead) =>
      choose({ name: instead && (seat?.name ?? null), instead });
    const context = { session, seat, instead: choice.instead, turnTo, play, picker };
    const usual = promptFor(context);
    const prompt = session.amend?.(usual, context) ?? usual;
    const joining =
      !seat && !state.reckoning && !session.about.challenge && !(session.realDice && session.host);
    byId("join").hidden = !joining;
    byId("moves").hidden = joining;
    pad.draw(Boolean(prompt.pad));
    drawWords(prompt, seat?.name);
    drawButtons(prompt);
    // When the focused control goes away, the keyboard carries on from the big button.
    if (wasInside && (!focused?.isConnected || focused.closest("[hidden]"))) {
      byId(prompt.pad ? "pad" : "lead")
        .querySelector("button")
        ?.focus({ preventScroll: true });
    }
  };
}
