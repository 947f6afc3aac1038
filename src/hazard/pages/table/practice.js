/** @import { Practice } from "../shared/replies.js" */
import { el } from "../shared/dom.js";

/**
 * A mistake, to be tried again until it is right. It keeps its own state, so draw it only once.
 * @param {Practice} problem
 */
export function practice({ question, answers, solution }) {
  const told = el("p", { role: "status" });
  const moves = answers.map(({ words }) => el("option", {}, words));
  const menu = el("select", {}, el("option", { hidden: true }, "Choose a move…"), moves);
  /** @type {(words: string, look: string) => void} */
  const tell = (words, look) => void Object.assign(told, { textContent: words, className: look });
  menu.onchange = () => {
    const { verdict, is_right } =
      answers[/** @type {HTMLSelectElement} */ (menu).selectedIndex - 1];
    tell(verdict, is_right ? "right" : "wrong");
  };
  const show = { type: "button", onclick: () => tell(solution, "right") };
  return el(
    "div",
    { class: "practice" },
    el("p", {}, question),
    el(
      "div",
      {},
      el("label", { class: "field" }, "Try it again, for no score", menu),
      el("button", show, "Show me"),
    ),
    told,
  );
}
