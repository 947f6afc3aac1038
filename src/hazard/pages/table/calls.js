/** @import { Session } from "./session.js" */
/** @import { Changed } from "../shared/replies.js" */
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";

const SPOKEN_KEPT = 6;
/** Under the table, a change is told from the first of these that it has. */
const TELLING = ["results", "round-ended", "thrown", "main-called"];
const REMARKS = ["undone", "seat-moved", "settling", "answered", "lapsed"];

/** @param {Session["log"]} events */
const words = (events) => events.map(({ call }) => call).join(" ");

/**
 * What to tell of a change. A round's last throw, a warning and a hint have lines of their own.
 * @param {Session["log"]} calls
 */
function gist(calls) {
  const kinds = calls.map(({ kind }) => kind);
  const from = kinds.indexOf(TELLING.find((kind) => kinds.includes(kind)) ?? kinds[0]);
  return calls.filter(
    ({ kind }, at) => !["warning", "hint"].includes(kind) && (at >= from || REMARKS.includes(kind)),
  );
}

/**
 * The groom-porter's calls so far, and the latest of them under the table.
 * @param {Session} session
 */
export function mountCalls(session) {
  session.on("shown", (/** @type {Changed} */ { calls }) => {
    if (!calls.length) return;
    speak(words(calls));
    byId("news").scrollTop = 0;
  });
  return () => {
    const lines = session.log.map(({ kind, call }) =>
      el("li", { class: kind }, session.prose(call)),
    );
    render(byId("log"), lines.reverse());
    render(byId("call"), session.prose(words(gist(session.latest))));
  };
}

/** @param {string} text */
export function speak(text) {
  const spoken = byId("spoken");
  spoken.append(el("p", {}, text));
  if (spoken.childElementCount > SPOKEN_KEPT) spoken.firstElementChild?.remove();
}
