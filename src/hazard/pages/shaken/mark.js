/** @import { Session } from "../table/session.js" */
/** @import { Memory, Result } from "./types.js" */
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { dialog } from "../table/widgets.js";

/** @param {Result} result */
function label({ faces, mine, blamed }) {
  if (!faces) return blamed ? "Secret sent, not used" : "Secret missing";
  return mine ? "✓ You shook this" : "✓ Consistent";
}

/** @type {(session: Session, memory: Memory) => () => void} */
export function mountMark(session, memory) {
  const mark = byId("proof-mark");
  mark.hidden = byId("help-shaken").hidden = false;
  /** @type {typeof import("./story.js").tell | undefined} */
  let tell;
  mark.onclick = async () => {
    dialog("proof").showModal();
    ({ tell } = await import("./story.js"));
    draw();
  };
  /** @type {Result | undefined} */
  let last;

  function draw() {
    const { failure, owed } = memory;
    // The shown state lags the socket, so the mark waits for the dice to land.
    const { attempt = 0, pinned, lost = 0 } = session.state.shake ?? {};
    if (memory.last && memory.last.attempt < attempt) last = memory.last;
    let words = "Shaken dice";
    if (failure) words = "✗ Check failed";
    else if (owed.length) words = "Proof awaited";
    else if (!pinned && last?.attempt === attempt - 1) words = label(last);
    mark.className = failure ? "failed" : "";
    const count = ` ${lost} ${lost === 1 ? "throw" : "throws"} lost`;
    render(mark, words, lost > 0 && el("small", {}, count));
    const alarm = failure ? `Do not trust these dice. ${failure}` : "";
    render(byId("proof-alarm"), alarm || null);
    tell?.(session, memory, last, alarm);
  }
  session.addEventListener("draw", draw);
  return draw;
}
