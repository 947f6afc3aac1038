/** @import { Session } from "./session.js" */
import { byId, el } from "../shared/dom.js";

const SPOKEN_KEPT = 6;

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
  // The throw that ended a round is explained on a line of its own.
  const telling = ["round-ended", "thrown", "main-called"]
    .map((wanted) => latest.findIndex(({ kind }) => kind === wanted))
    .find((at) => at >= 0);
  byId("call").replaceChildren(...session.prose(words(latest.slice(telling))));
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
