/** @import { Session } from "./session.js" */
/** @import { Action } from "./widgets.js" */
import { byId } from "../shared/dom.js";
import { may } from "./session.js";
import { buttons, dialog } from "./widgets.js";

const FACES = [1, 2, 3, 4, 5, 6];

/** Six faces, tapped or typed once for each of two real dice. */
export class FacePad {
  /** @type {number | null} */
  first = null;
  #node = byId("pad");
  #wanted = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey, repeat }) => {
      const elsewhere = target instanceof Element && target.closest("input, select, dialog");
      if (!this.#wanted || elsewhere || ctrlKey || metaKey || altKey || repeat) return;
      if (FACES.includes(Number(key))) this.#tap(Number(key));
      else if (key === "Escape" || key === "Backspace") this.clear();
    });
  }

  clear() {
    this.first = null;
    this.session.redraw();
  }

  /** @param {number} face */
  #tap(face) {
    const { first, session } = this;
    if (session.busy) return;
    this.first = first ? null : face;
    if (first) session.move(session.state.caster, `throw ${first} ${face}`);
    else session.redraw();
  }

  /**
   * @param {boolean} wanted
   * @param {boolean} shown which it is, disabled, whenever nothing else needs its row
   */
  draw(wanted, shown) {
    this.#wanted = wanted;
    if (!wanted) this.first = null;
    this.#node.hidden = !shown;
    const faces = FACES.map((face) => ({
      key: String(face),
      label: "",
      name: `${this.first ? "Second" : "First"} die ${face}`,
      look: `face face-${face}${face === this.first ? " chosen" : ""}`,
      // A double is two quick taps on one face. A third must not begin the next throw.
      again: !this.first,
      run: wanted && !this.session.busy ? () => this.#tap(face) : null,
    }));
    buttons(this.#node, faces);
  }
}

/**
 * Entering real dice: the pad, and the reasons for which they may have been no throw.
 * @param {Session} session
 */
export function mount(session) {
  session.pad = new FacePad(session);

  /** @type {(player: string | null, move: string, label: string) => Action} */
  function reason(player, move, label) {
    function run() {
      dialog("no-throw").close();
      session.move(player, move);
    }
    return { key: `${player}: ${move}`, label, run: session.busy ? null : run };
  }

  return () => {
    const { caster, host_throws } = session.state;
    const callers = session.mine.filter((seat) => may(seat, "call-dice"));
    buttons(byId("no-throw-actions"), [
      reason(caster, "no-throw floor", "On the floor"),
      reason(caster, "no-throw struck", "Struck something"),
      ...callers.map(({ name }) => reason(name, "call-dice", `${name} called dice`)),
    ]);
    if (!host_throws) dialog("no-throw").close();
  };
}
