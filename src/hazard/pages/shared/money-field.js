import { el } from "./dom.js";
import { CHIPS_IN_A_POUND, money } from "./money.js";

const LARGEST_AMOUNT = 1e12;

/** A sum to be typed, in the table's money: one box of chips, or one each of pounds and shillings. */
export class MoneyField {
  #name;
  #kind = "chips";
  #range = { least: 1, greatest: LARGEST_AMOUNT, step: 1 };
  #pounds = el("input", { type: "number", inputmode: "numeric", min: 0 });
  #chips = el("input", { type: "number", inputmode: "numeric" });

  /**
   * @param {HTMLElement} element which is filled with the boxes
   * @param {string} name what the sum is, for a screen reader
   * @param {string} kind The rules' `money` setting.
   */
  constructor(element, name, kind, required = true) {
    this.element = element;
    this.#name = name;
    this.required = required;
    element.classList.add("money");
    element.addEventListener("input", () => this.#check());
    for (const box of [this.#pounds, this.#chips]) box.onfocus = () => box.select();
    this.showIn(kind);
  }

  /** @param {string} kind The same sum is shown in this money from now on. */
  showIn(kind) {
    if (kind === this.#kind && this.element.firstChild) return;
    const [sum, sterling] = [this.value, kind === "sterling"];
    this.#kind = kind;
    this.#pounds.setAttribute("aria-label", `${this.#name}: pounds`);
    this.#chips.setAttribute("aria-label", `${this.#name}${sterling ? ": shillings" : ""}`);
    this.element.replaceChildren(
      ...(sterling ? ["£", this.#pounds, this.#chips, "s"] : [this.#chips]),
    );
    this.value = sum;
  }

  /** In chips, or NaN if nothing is typed. */
  get value() {
    const [pounds, chips] = [this.#pounds.value, this.#chips.value];
    return pounds || chips ? +pounds * CHIPS_IN_A_POUND + +chips : Number.NaN;
  }

  set value(sum) {
    this.#write("value", sum);
    this.#check();
  }

  /** @param {number} sum What is meant if nothing is typed. */
  set placeholder(sum) {
    this.#write("placeholder", sum);
  }

  /** @param {{least?: number, greatest?: number, step?: number}} range */
  limit({ least = 1, greatest = LARGEST_AMOUNT, step = 1 }) {
    this.#range = { least, greatest, step };
    this.#check();
  }

  /** Why the sum will not do, if it will not. */
  get fault() {
    const { least, greatest } = this.#range;
    const boxes = [this.#pounds, this.#chips];
    const whole = boxes.every((box) => !box.validity.badInput && /^\d*$/.test(box.value));
    const unsaid = Number.isNaN(this.value) && !this.required;
    if (whole && (unsaid || (least <= this.value && this.value <= greatest))) return "";
    const [from, to] = [least, greatest].map((sum) => money(sum, this.#kind));
    if (this.value > greatest) return `Give no more than ${to}.`;
    return `Give a whole sum of ${from} or more.`;
  }

  /**
   * @param {"value" | "placeholder"} what
   * @param {number} sum
   */
  #write(what, sum) {
    const pounds = this.#kind === "sterling" ? Math.floor(sum / CHIPS_IN_A_POUND) : null;
    const said = !Number.isNaN(sum);
    this.#pounds[what] = said ? `${pounds ?? ""}` : "";
    this.#chips[what] = said ? `${sum - (pounds ?? 0) * CHIPS_IN_A_POUND}` : "";
  }

  #check() {
    const { least, greatest, step } = this.#range;
    // These are for the arrow keys. Shillings are only part of the sum, so its limits are not theirs.
    const own =
      this.#kind === "chips" ? { min: least, max: greatest, step } : { min: 0, max: "", step: 1 };
    Object.assign(this.#chips, own).setCustomValidity(this.fault);
    this.element.style.setProperty("--digits", `${this.#pounds.value.length}`);
  }
}
