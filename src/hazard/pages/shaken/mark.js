/** @import { Session } from "../table/session.js" */
/** @import { Memory, Result } from "./types.js" */
import { byId, el } from "../shared/dom.js";
import { dialog } from "../table/widgets.js";

const list = new Intl.ListFormat("en-GB");

/** @param {Result} result */
function label({ faces, mine, blamed }) {
  if (!faces) return blamed ? "Secret sent, not used" : "Secret missing";
  return mine ? "✓ You shook this" : "✓ Consistent";
}

/** @param {Result} result */
function story({ attempt, shakers, faces, caller, missing, mine, blamed }) {
  const dice = faces?.join(" and ");
  return [
    dice && `Throw ${attempt} was shaken by ${list.format([...shakers, "the server"])}.`,
    caller && `${caller} called dice${dice ? `; it would have been ${dice}` : ""}.`,
    dice && !caller && `Their secrets make ${dice}, as shown.`,
    !dice && `No secret came from ${list.format(missing)}, so throw ${attempt} had no dice.`,
    blamed && "But this page did send its secret.",
    !dice && "Whoever misses a throw sits out the shaking until one counts.",
    dice && mine && "This page’s secret went in, so nobody knew the throw in time to bet or call.",
    dice && !mine && "This page had no part in it, so can say only that the proof adds up.",
  ];
}

/** @type {(session: Session, memory: Memory) => () => void} */
export function mountMark(session, memory) {
  const mark = byId("proof-mark");
  mark.hidden = byId("help-shaken").hidden = false;
  mark.onclick = () => dialog("proof").showModal();
  /** @type {Result | undefined} */
  let last;

  function draw() {
    const { failure, blamed, owed } = memory;
    // The shown state lags the socket, so the mark waits for the dice to land.
    const { attempt = 0, pinned, lost = 0, missed = {} } = session.state.shake ?? {};
    if (memory.last && memory.last.attempt < attempt) last = memory.last;
    let words = "Shaken dice";
    if (failure) words = "✗ Check failed";
    else if (owed.length) words = "Proof awaited";
    else if (!pinned && last?.attempt === attempt - 1) words = label(last);
    mark.className = failure ? "failed" : "";
    const count = ` ${lost} ${lost === 1 ? "throw" : "throws"} lost`;
    mark.replaceChildren(words, lost ? el("small", {}, count) : "");
    const alarm = failure ? `Do not trust these dice. ${failure}` : "";
    if (byId("proof-alarm").textContent !== alarm) byId("proof-alarm").textContent = alarm;
    const whose = Object.entries(missed).map(([name, count]) => `${name} ${count}`);
    const lines = [
      failure
        ? [alarm, "This page has stopped shaking. Stop playing, and keep the record."]
        : last
          ? story(last)
          : ["This page has checked no throw yet."],
      [
        `Throws lost to a missing secret: ${lost}.`,
        whose.length && `Secrets missing: ${whose.join(", ")}.`,
        blamed &&
          `This page sent ${blamed} of them: either too late, or the host saw the throw and dropped it.`,
      ],
    ];
    byId("proof-story").replaceChildren(
      ...lines.map((line) => el("p", {}, session.prose(line.filter(Boolean).join(" ")))),
    );
  }
  session.addEventListener("draw", draw);
  return draw;
}
