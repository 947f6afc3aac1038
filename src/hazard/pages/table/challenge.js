/** @import { Context, Prompt } from "./prompts.js" */
/** @import { Session } from "./session.js" */
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { moving, sizing } from "./prompts.js";
import { sized } from "./session.js";

/** @param {string} label for a big button that has no move to recommend */
const undecided = (label) => ({ key: "undecided", label, run: null });

/**
 * The prompt in terms of the goal: what each raise would leave in the purse. Where there is a
 * choice, no move is put before another.
 * @param {Prompt} prompt
 * @param {Context} context
 * @returns {Prompt}
 */
function amend(prompt, context) {
  const { session, seat, turnTo } = context;
  const { money, state, about, picker } = session;
  if (prompt.verb !== "raise") picker?.forget();
  if (!seat || !state.challenge || !prompt.verb) return prompt;
  const { raises } = state.challenge;
  const goal = about.target ?? 0;
  /** @param {number} amount */
  function outcome(amount) {
    const { won, lost } = raises[amount];
    const short = won < goal ? `${money(goal - won)} short` : "the goal";
    return `Win, and you have ${money(won)}: ${short}. Lose, and you have ${money(lost)}.`;
  }
  const [stake, raise] = [sized(seat, "stake"), sized(seat, "raise")];
  const isTest = seat.advice?.is_test;
  if (stake && isTest && prompt.verb === "stake") {
    const options = Array.from({ length: stake.greatest }, (_, at) => ({
      ...moving(context, `stake ${at + 1}`, money(at + 1)),
      name: `Stake ${money(at + 1)}`,
      look: `chip chip-${at % 4}`,
    }));
    return { ...prompt, options, sizing: false, lead: undecided("Choose your stake") };
  }
  if (isTest && prompt.verb === "main") return { ...prompt, lead: undecided("Choose your main") };
  if (raise && prompt.verb === "raise") {
    const enough = raises.find(({ amount, won }) => won >= goal && amount >= raise.least)?.amount;
    const sums = [raise.least, raise.suggested, enough ?? raise.greatest, raise.greatest];
    sums.sort((a, b) => a - b);
    const asked = sizing(context, "raise", sums);
    const at = `At ${state.price?.words}.`;
    if (picker?.isChosen) return { ...asked, hint: `${at} ${outcome(asked?.amount ?? 0)}` };
    picker?.blank();
    const options = asked?.options.map((chip) => ({ ...chip, pressed: false }));
    return { ...asked, options, hint: `${at} How much?`, lead: undecided("Choose your raise") };
  }
  // A lone main is no choice, so it needs no button beside the throw.
  if (prompt.verb === "throw" && !state.chance) return { ...prompt, options: [] };
  if (!raises.length) return prompt;
  const label = `Raise at ${state.price?.against}\u00a0to\u00a0${state.price?.on}…`;
  const options = raise ? [{ key: "raise", label, look: "wide", run: () => turnTo("raise") }] : [];
  if (!isTest) return { ...prompt, hint: outcome(0), options };
  const both = [...options, { ...moving(context, "throw"), look: "wide" }];
  return { ...prompt, hint: outcome(0), options: both, lead: undecided("Raise, or throw?") };
}

/**
 * The task and the chance of success, on the felt.
 * @param {Session} session
 */
export function mount(session) {
  const chance = el("b");
  const about = el("small");
  const placard = el("p", { id: "placard" }, el("span", {}, "Chance of success ", chance), about);
  byId("scene").append(placard);
  byId("open-share").hidden = byId("open-menu").hidden = true;
  byId("help-card").hidden = true; // The card is for a table with faders.
  session.amend = amend;
  return () => {
    const { challenge, reckoning } = session.state;
    const { task } = session.about.challenge ?? {};
    placard.hidden = !challenge || Boolean(reckoning);
    render(chance, challenge?.percent);
    render(about, `${task}${challenge?.hinted ? " (Hinted.)" : ""}`);
  };
}
