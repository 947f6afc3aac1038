// The shell holds the worker while the pages come and go in its frame, so Python starts just once.
import { byId } from "../shared/dom.js";
import { Link } from "./link.js";
import { keepOffline } from "./offline.js";
import { printWhole } from "./printing.js";

const PAGES = new URL("../../", import.meta.url);
const ROUTE = /^#((?:front|table|odds|card)\.html(?:[?#].*)?)$/;
/** Copies of the app at one host share its database, so they share the lock too. */
const LOCK = "hazard";
const TIME_TO_CLOSE_MS = 1000;

const frame = /** @type {HTMLIFrameElement} */ (byId("page"));
printWhole(frame);

/** @param {string} words */
function tell(words) {
  byId("status").textContent = words;
}

/** @type {(why: string, label: string, run: () => unknown) => void} */
function stop(why, label, run) {
  frame.remove();
  tell("");
  byId("why").textContent = why;
  Object.assign(byId("again"), { textContent: label, hidden: false, onclick: run });
  byId("stop").hidden = false;
}

function stopForOtherTab() {
  stop("Hazard is open in another tab. Your games are safe.", "Play here instead", () =>
    navigator.locks.request(LOCK, { steal: true }, () => location.reload()),
  );
}

/** @param {Promise<unknown>} held which is rejected if another tab takes over */
async function run(held) {
  const link = new Link(tell);
  held.catch(() => {
    link.close();
    stopForOtherTab();
  });
  /** @param {Window} page whose address and title become the shell's, to outlast a reload */
  function mirror({ location: { href }, document: { title } }) {
    const route = href.slice(PAGES.href.length);
    history.replaceState(null, "", route === "front.html" ? "./" : `#${route}`);
    document.title = title;
  }
  Object.assign(window, { hazardShell: { link, mirror, ...keepOffline(link.ready) } });

  const route = ROUTE.exec(location.hash)?.[1] ?? `front.html${location.search}`;
  const show = () => frame.contentWindow?.location.replace(new URL(route, PAGES));
  addEventListener("hashchange", () => location.reload());
  // A table would take the wait for a lost connection.
  const waits = route.startsWith("table");
  if (!waits) show();
  try {
    await link.ready;
  } catch (error) {
    const causes = "The signal may have failed, or this browser may be too old.";
    return stop(`Hazard could not start. ${causes} (${error})`, "Try again", () =>
      location.reload(),
    );
  }
  tell("");
  if (waits) show();
}

// Two workers would each think that they had the only copy of a game.
const signal = AbortSignal.timeout(TIME_TO_CLOSE_MS);
let granted = false;
const held = navigator.locks.request(LOCK, { signal }, () => {
  granted = true;
  run(held);
  return new Promise(() => {});
});
held.catch((error) => {
  if (granted) return;
  // Where storage is blocked so are locks, and then there is no game to guard.
  if (error.name === "SecurityError") run(new Promise(() => {}));
  else stopForOtherTab();
});
