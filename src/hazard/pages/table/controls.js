/** @import { Context, Prompt } from "./prompts.js" */
/** @import { Session } from "./session.js" */
import { byId } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { promptFor } from "./prompts.js";
import { buttons, nameOptions, select } from "./widgets.js";

/** @typedef {{name: string | null, instead: string | null}} Choice a seat and a move, if chosen */

/** @type {Choice} */
const AS_ADVISED = { name: null, instead: null };
const WAITING = { label: "Waiting…", run: null };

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
 * @param {Context} context
 * @param {Prompt} prompt
 */
function drawWords({ session, seat }, { verb, hint }) {
  const [acting, shared] = [select("acting"), session.mine.length > 1];
  acting.hidden = !shared;
  nameOptions(
    acting,
    session.mine.map(({ name }) => name),
  );
  acting.value = seat?.name ?? "";
  const own = shared ? "" : "Your move.";
  render(byId("turn"), session.prose(verb ? own : whoseMove(session)));
  render(byId("advice"), session.prose(hint));
  render(byId("asked"), verb ? `${shared ? `${seat?.name}:` : own} ${hint}` : null);
  byId("controls").classList.toggle("deciding", Boolean(verb));
  document.title = verb ? "Your move · Hazard" : "Hazard";
}

/**
 * @param {Context} context
 * @param {Prompt} prompt
 */
function drawButtons(context, prompt) {
  const small = context.session.slots?.({ ...context, prompt });
  const big = { ...(prompt.lead ?? WAITING), key: "lead", look: "primary" };
  buttons(byId("options"), prompt.options ?? []);
  buttons(byId("lead"), [...(small?.left ?? []), big, ...(small?.right ?? [])]);
  buttons(byId("others"), small?.below ?? []);
  byId("exact").hidden = !prompt.sizing;
}

/**
 * The prompt and the buttons by which this device's seats move.
 * @param {Session} session
 */
export function mountControls(session) {
  /** What the player has chosen, and the round for which it holds. */
  let choice = { ...AS_ADVISED, round: 0 };

  /** @param {Choice} chosen */
  function choose(chosen) {
    choice = { ...chosen, round: session.state.round };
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
    if (move === "withdraw") session.picker?.forget();
    choose(AS_ADVISED);
  }

  select("acting").onchange = () => choose({ name: select("acting").value, instead: null });
  session.on("pick", choose);

  return () => {
    const { state, mine } = session;
    const chosen = choice.round === state.round ? choice : AS_ADVISED;
    const focused = document.activeElement;
    const wasInside = byId("controls").contains(focused);
    const [seat] = [chosen.name, ...state.order].flatMap((name) =>
      mine.filter((each) => each.name === name),
    );
    const turnTo = (/** @type {string | null} */ instead) =>
      choose({ name: instead && (seat?.name ?? null), instead });
    const context = { session, seat, instead: chosen.instead, turnTo, play };
    const usual = promptFor(context);
    const prompt = session.amend?.(usual, context) ?? usual;
    const joining =
      !seat && !state.reckoning && !session.about.challenge && !(session.realDice && session.host);
    byId("join").hidden = !joining;
    byId("moves").hidden = joining;
    session.pad?.draw(Boolean(prompt.pad), !prompt.options?.length);
    drawWords(context, prompt);
    drawButtons(context, prompt);
    // When the focused control goes away, the keyboard carries on from the big button.
    if (wasInside && (!focused?.isConnected || focused.closest("[hidden], .vacant"))) {
      const next = document.querySelector(prompt.pad ? "#pad button" : "#lead .primary");
      if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    }
  };
}
