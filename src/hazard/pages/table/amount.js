/** @import { Session } from "./session.js" */
/** @import { Sized } from "../shared/messages.js" */
/** @import { Action } from "./widgets.js" */
import { byId } from "../shared/dom.js";
import { input } from "./widgets.js";

const MULTIPLES = [0.5, 1, 2, 4];

/**
 * @param {Sized} range
 * @param {number} wanted
 */
function nearest({ least, greatest, step }, wanted) {
  return Math.min(greatest, least + Math.max(0, Math.floor((wanted - least) / step)) * step);
}

/** Chips and a field that choose an amount within a legal range. */
export class AmountPicker {
  #field = input("amount");
  #subject = "";
  /** @type {number | null} */
  #chosen = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    byId("unit").textContent = `Amount in ${session.unit}`;
    this.#field.addEventListener("input", () => this.#choose(this.#field.valueAsNumber || 0));
    this.#field.addEventListener("blur", () => setTimeout(() => session.redraw()));
    this.#field.addEventListener("keydown", ({ key }) => {
      const lead = byId("lead").querySelector(".primary");
      if (key === "Enter" && lead instanceof HTMLElement) lead.click();
    });
  }

  /** Go back to the suggestion, as after a stake that had to be withdrawn. */
  forget() {
    this.#chosen = null;
  }

  /** @param {number} amount */
  #choose(amount) {
    this.#chosen = amount;
    this.session.redraw();
  }

  /**
   * The amount chosen and the chips to offer. A choice lasts as long as its subject.
   * @param {string} subject
   * @param {Sized} range
   * @param {number[]} [wanted] the chips, if not the usual multiples of the suggestion
   * @returns {{amount: number, chips: Action[]}}
   */
  pick(subject, range, wanted = MULTIPLES.map((times) => range.suggested * times)) {
    if (subject !== this.#subject) this.#chosen = null;
    this.#subject = subject;
    const amount = nearest(range, this.#chosen ?? range.suggested);
    // Too much means "all that I have now", not all of next round's larger purse.
    if (this.#chosen !== null) this.#chosen = Math.min(this.#chosen, range.greatest);
    Object.assign(this.#field, { min: range.least, max: range.greatest, step: range.step });
    if (document.activeElement !== this.#field) this.#field.value = String(amount);
    const sums = new Set(wanted.map((sum) => nearest(range, sum)));
    const chips = [...sums].map((sum, at) => ({
      key: `chip ${sum}`,
      label: this.session.money(sum),
      look: `chip chip-${at}`,
      pressed: sum === amount,
      again: true,
      run: () => this.#choose(sum),
    }));
    return { amount, chips };
  }
}
