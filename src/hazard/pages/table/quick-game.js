/** @import { Sized } from "../shared/messages.js" */
/** @import { Context, Prompt } from "./prompts.js" */
/** @import { Session } from "./session.js" */
import { byId } from "../shared/dom.js";
import { sizing } from "./prompts.js";
import { sized } from "./session.js";

const ROUND = [5, 10, 30, 50, 100];

/** @param {Sized} range whose ends are given, with up to two round sums between them */
function roundSums({ least, greatest, step }) {
  const above = (/** @type {number} */ unit) =>
    [1, 2, 3].map((nth) => (Math.floor(least / unit) + nth) * unit).filter((sum) => sum < greatest);
  const between = ROUND.map(above).find(({ length }) => length < 3) ?? [];
  return [least, ...between.filter((sum) => (sum - least) % step === 0), greatest];
}

/**
 * Chips for these sums. The odds can make either end uneven, and then its chip has a word instead.
 * @param {Context} context
 * @param {string} verb
 * @param {number[]} sums
 */
function roundChips(context, verb, sums) {
  const asked = sizing(context, verb, sums);
  const options = asked?.options.map((chip) => {
    const sum = sums.find((each) => chip.key === `chip ${each}`) ?? 0;
    if (sum % ROUND[0] === 0) return chip;
    const label = sum === sums.at(-1) ? "Most" : "Least";
    return { ...chip, label, name: `${label}: ${chip.label}` };
  });
  return asked && { ...asked, options };
}

/**
 * The offer of a raise, as chips. One of them turns the big button from throwing to raising.
 * @param {Prompt} prompt
 * @param {Context} context
 * @param {Sized} range
 * @returns {Prompt}
 */
function throwOrRaise({ verb, lead }, context, range) {
  const { seat, turnTo } = context;
  const isRaising = verb === "raise";
  const asked = roundChips(context, "raise", roundSums(range).slice(1));
  const chips = (asked?.options ?? []).map((chip) => ({
    ...chip,
    pressed: isRaising && chip.pressed,
    run() {
      chip.run?.();
      turnTo("raise");
    },
  }));
  const none = { key: "none", label: "No raise", look: "chip none", pressed: !isRaising };
  const options = [{ ...none, again: true, run: () => turnTo(null) }, ...chips];
  return { hint: seat?.advice?.about ?? "", verb, lead: isRaising ? asked?.lead : lead, options };
}

/**
 * The quick game, where every choice is a row of chips and the big button.
 * @param {Session} session
 */
export function mount(session) {
  let offered = "";
  document.body.classList.add("quick");
  byId("help-card").hidden = true; // The card is for a table where people may sit out.

  session.amend = (prompt, context) => {
    const verb = prompt.verb === "throw" ? "raise" : (prompt.verb ?? "");
    const range = sized(context.seat, verb);
    const skip = { key: "skip", label: "Throw to the end", run: () => session.pace("hurry") };
    const maySkip = prompt.verb === "throw" && session.state.may_hurry;
    if (!range) return maySkip ? { ...prompt, options: [skip] } : prompt;
    const sums = roundSums(range);
    // A chip stays chosen only while the same chips are on offer.
    if (offered !== `${sums}`) context.session.picker?.forget();
    offered = `${sums}`;
    if (verb === "raise") return throwOrRaise(prompt, context, range);
    return { ...prompt, ...roundChips(context, verb, sums), sizing: false };
  };
}
