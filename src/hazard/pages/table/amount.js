/** @import { Session } from "./session.js" */
/** @import { Sized } from "../shared/messages.js" */
/** @import { Action } from "./widgets.js" */
import { byId } from "../shared/dom.js";
import { CHIPS_IN_A_POUND } from "../shared/money.js";
import { MoneyField } from "../shared/money-field.js";

const MULTIPLES = [0.5, 1, 2, 4];
const ROUND_SHILLINGS = [CHIPS_IN_A_POUND, 5];

/**
 * @param {Sized} range
 * @param {number} wanted
 */
function nearest({ least, greatest, step }, wanted) {
  return Math.min(greatest, least + Math.max(0, Math.floor((wanted - least) / step)) * step);
}

/**
 * A sum cut to whole pounds or, if it is small, to fives of shillings, in a range's own steps.
 * @param {number} sum
 * @param {Sized} range
 */
function roundSum(sum, { step }) {
  const sizes = ROUND_SHILLINGS.map((size) => (size % step ? size * step : size));
  return sum - (sum % (sizes.find((size) => size <= sum) ?? 1));
}

/** Chips and a field that choose an amount within a legal range. */
export class AmountPicker {
  #field;
  #subject = "";
  /** @type {number | null} */
  #chosen = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const boxes = byId("amount");
    this.#field = new MoneyField(boxes, "Amount", session.moneyKind);
    boxes.addEventListener("input", () => this.#choose(this.#field.value || 0));
    boxes.addEventListener("focusout", () => setTimeout(() => session.redraw()));
    boxes.addEventListener("keydown", ({ key }) => {
      const lead = byId("lead").querySelector(".primary");
      if (key === "Enter" && lead instanceof HTMLElement) lead.click();
    });
  }

  /** Whether the amount is the player's own, and not the suggestion. */
  get isChosen() {
    return Boolean(this.#chosen);
  }

  /** Empty the boxes, where no amount is to be suggested. */
  blank() {
    this.#field.value = Number.NaN;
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
    this.#field.limit(range);
    if (!this.#field.element.contains(document.activeElement)) this.#field.value = amount;
    const sterling = this.session.moneyKind === "sterling";
    const round = wanted.map((sum) =>
      sterling && sum !== range.suggested ? roundSum(sum, range) : sum,
    );
    const sums = new Set(round.map((sum) => nearest(range, sum)));
    const chips = [...sums].map((sum, at) => ({
      key: `chip ${sum}`,
      // Alone on a chip, 10s would be read as seconds.
      label: (sterling && sum < CHIPS_IN_A_POUND ? "£0 " : "") + this.session.money(sum),
      look: `chip chip-${at}`,
      pressed: sum === amount,
      again: true,
      run: () => this.#choose(sum),
    }));
    return { amount, chips };
  }
}

/** @param {Session} session */
export function mount(session) {
  session.picker = new AmountPicker(session);
}
