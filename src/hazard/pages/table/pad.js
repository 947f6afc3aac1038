/** @import { Session } from "./session.js" */
import { byId } from "../shared/dom.js";
import { buttons } from "./widgets.js";

const FACES = [1, 2, 3, 4, 5, 6];

/** Six faces, tapped or typed once for each of two real dice. */
export class FacePad {
  /** @type {number | null} */
  first = null;
  #node = byId("pad");

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey, repeat }) => {
      const elsewhere = target instanceof Element && target.closest("input, select, dialog");
      if (this.#node.hidden || elsewhere || ctrlKey || metaKey || altKey || repeat) return;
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

  /** @param {boolean} shown */
  draw(shown) {
    this.#node.hidden = !shown;
    if (!shown) this.first = null;
    const faces = FACES.map((face) => ({
      key: String(face),
      label: "",
      name: `${this.first ? "Second" : "First"} die ${face}`,
      look: `face face-${face}${face === this.first ? " chosen" : ""}`,
      run: this.session.busy ? null : () => this.#tap(face),
    }));
    buttons(this.#node, faces);
  }
}
