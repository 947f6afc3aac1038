/** @import { Context, Prompt } from "./prompts.js" */
/** @import { Session } from "./session.js" */
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { sizing } from "./prompts.js";
import { sized } from "./session.js";

/**
 * The prompt in terms of the goal: what each raise would leave in the purse.
 * @param {Prompt} prompt
 * @param {Context} context
 * @returns {Prompt}
 */
function amend(prompt, context) {
  const { session, seat, turnTo } = context;
  const { money, state, about } = session;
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
  if (stake && prompt.verb === "stake")
    return { ...prompt, ...sizing(context, "stake", [1, 2, 3, 4, stake.greatest]) };
  if (raise && prompt.verb === "raise") {
    const enough = raises.find(({ amount, won }) => won >= goal && amount >= raise.least)?.amount;
    const sums = [raise.least, raise.suggested, enough ?? raise.greatest, raise.greatest];
    sums.sort((a, b) => a - b);
    const asked = sizing(context, "raise", sums);
    return { ...asked, hint: `At ${state.price?.words}. ${outcome(asked?.amount ?? 0)}` };
  }
  if (!raises.length) return prompt;
  // Raising is the heart of a challenge, so it gets the row above the big button.
  const label = `Raise at ${state.price?.words}…`;
  const options = raise ? [{ key: "raise", label, look: "wide", run: () => turnTo("raise") }] : [];
  return { ...prompt, hint: outcome(0), options };
}

/**
 * The task and the chance of success, on the felt.
 * @param {Session} session
 */
export function mount(session) {
  const chance = el("b");
  const about = el("small");
  const placard = el("p", { id: "placard" }, el("span", {}, "Chance of success ", chance), about);
  document.head.append(
    el("link", { rel: "stylesheet", href: new URL("challenge.css", import.meta.url).href }),
  );
  byId("scene").append(placard);
  byId("open-share").hidden = byId("open-menu").hidden = true;
  // No move is advised here, and the card is for a table with faders.
  byId("help-lead").hidden = byId("help-card").hidden = true;
  session.amend = amend;
  return () => {
    const { challenge, reckoning } = session.state;
    const { task } = session.about.challenge ?? {};
    placard.hidden = !challenge || Boolean(reckoning);
    render(chance, challenge?.percent);
    render(about, `${task}${challenge?.hinted ? " (Hinted.)" : ""}`);
  };
}
