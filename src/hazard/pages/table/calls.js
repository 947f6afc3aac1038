/** @import { Session } from "./session.js" */
import { byId, el } from "../shared/dom.js";

const SPOKEN_KEPT = 6;
/** Under the table, a change is told from the first of these that it has. */
const TELLING = ["results", "round-ended", "thrown", "main-called"];
const REMARKS = ["undone", "seat-moved", "settling", "answered", "lapsed"];

/** @param {Session["log"]} events */
const words = (events) => events.map(({ call }) => call).join(" ");

/**
 * The groom-porter's calls so far, and the latest of them under the table.
 * @param {Session} session
 * @param {Session["log"]} [latest]
 */
export function showLog(session, latest = session.log.slice(-1)) {
  const lines = session.log.map(({ kind, call }) =>
    el("li", { class: kind }, ...session.prose(call)),
  );
  byId("log").replaceChildren(...lines.reverse());
  // The throw that ended a round has a line of its own, and so has a warning.
  const kinds = latest.map(({ kind }) => kind);
  const from = kinds.indexOf(TELLING.find((kind) => kinds.includes(kind)) ?? kinds[0]);
  const told = latest.filter(
    ({ kind }, at) => kind !== "warning" && (at >= from || REMARKS.includes(kind)),
  );
  byId("call").replaceChildren(...session.prose(words(told)));
  byId("news").scrollTop = 0;
}

/**
 * Show new calls, and have a screen reader speak them.
 * @param {Session} session
 * @param {Session["log"]} events
 */
export function announce(session, events) {
  if (!events.length) return;
  showLog(session, events);
  speak(words(events));
}

/** @param {string} text */
export function speak(text) {
  const spoken = byId("spoken");
  spoken.append(el("p", {}, text));
  if (spoken.childElementCount > SPOKEN_KEPT) spoken.firstElementChild?.remove();
}
