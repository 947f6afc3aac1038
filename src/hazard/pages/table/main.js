/** @import { Snapshot } from "../shared/replies.js" */
/** @import { Message } from "../shared/messages.js" */
import { address } from "../shared/api.js";
import { byId, el, sentence } from "../shared/dom.js";
import { keysLostWith, loadKeys, saveKeys, summaryOf } from "../shared/keys.js";
import { render } from "../shared/render.js";
import { rulesQuery } from "../shared/rules.js";
import { within } from "../shared/storage.js";
import { guardTaps } from "../shared/taps.js";
import { mountBets } from "./bets.js";
import { mountCalls } from "./calls.js";
import { Connection } from "./connection.js";
import { mountControls } from "./controls.js";
import { mountDialogs } from "./dialogs.js";
import { Keyring } from "./keyring.js";
import { isLoud, mountMoments } from "./moments.js";
import { mountOutlook } from "./outlook.js";
import { createPlayback } from "./playback.js";
import { mountScene } from "./scene.js";
import { Session } from "./session.js";
import { inSight, watchSight } from "./sight.js";
import { mountSitting } from "./sitting.js";
import { mountTimer } from "./timer.js";
import { dialog } from "./widgets.js";

const TROUBLES = {
  open: "",
  lost: "Connection lost. Reconnecting…",
  crowded: "Too many people are connected. Trying again…",
  gone: "",
};
const maySound = () => window.AudioContext && navigator.userActivation?.hasBeenActive;
/** @type {((session: Session) => () => void)[]} each gives the function that redraws it */
const PARTS = [
  mountScene,
  mountOutlook,
  mountCalls,
  mountMoments,
  mountControls,
  mountTimer,
  mountBets,
];
/**
 * Parts that are fetched only when they are first wanted, to keep the table light.
 * @type {[(session: Session) => unknown, () => Promise<{mount: (typeof PARTS)[0]}>][]}
 */
const LATER = [
  [({ about }) => about.challenge, () => import("./challenge.js")],
  [({ about }) => about.lesson, () => styled(import("./lesson.js"))],
  [({ about }) => about.always_in, () => styled(import("./quick-game.js"))],
  [({ about, state }) => state.reckoning && !about.lesson, () => styled(import("./ending.js"))],
  [({ realDice }) => realDice, () => styled(import("./pad.js"))],
  [() => !byId("moves").hidden, () => import("./slots.js")],
  [({ mine }) => mine.length, () => styled(import("./amount.js"))],
  [({ realDice, host }) => realDice && host, () => import("./awake.js")],
  [({ token, id }) => token && keysLostWith(id), () => styled(import("./storage-note.js"))],
  [() => inSight.has("odds-panel"), () => styled(import("./odds.js"))],
  [({ state }) => inSight.has("chart") || state.reckoning, () => styled(import("./chart.js"))],
  [() => dialog("help").open, () => import("./help.js")],
  [() => dialog("side").open || dialog("help").open, () => import("./hold.js")],
  [() => dialog("menu").open, () => import("./menu.js")],
  [() => dialog("side").open, () => styled(import("./offer-form.js"))],
  [() => isLoud() && maySound(), () => import("./sounds.js")],
];

const id =
  new URLSearchParams(location.search).get("table") ?? location.pathname.replace(/.*\//, "");
const openedAt = Date.now();
const keyring = new Keyring(id);
/** @type {{session: Session, play: (message: Message) => void} | undefined} */
let table;

const connection = new Connection(id, {
  message(message) {
    if (message.type === "snapshot") table ??= start(message);
    table?.play(message);
  },
  status(status) {
    if (status === "gone") {
      byId("lobby-text").textContent = "There is no table at this address. Check the link.";
      showRoom(false);
    }
    render(byId("connection"), TROUBLES[status] || null);
    if (table && table.session.online !== (status === "open")) {
      table.session.online = status === "open";
      table.session.redraw();
    }
  },
  refused(why) {
    byId("lobby-text").textContent = sentence(why);
  },
  tokens: () => keyring.candidates(),
  answered(shown, answer) {
    keyring.learn(shown, answer);
    // Only now is it known whether this device has a seat.
    if (table && byId("room").hidden) {
      showRoom(true);
      mountSitting(table.session, () => connection.greet());
    }
  },
});
addEventListener("storage", () => connection.greet());
guardTaps();

/** @param {boolean} shown */
function showRoom(shown) {
  byId("lobby").hidden = shown;
  byId("room").hidden = byId("tools").hidden = !shown;
}

/** @type {Promise<unknown> | undefined} */
let laterStyles;

/** @type {<Part>(part: Promise<Part>) => Promise<Part>} a later part, once its stylesheet has come */
async function styled(part) {
  const href = new URL("later.css", import.meta.url).href;
  laterStyles ??= new Promise((onload, onerror) =>
    document.head.append(el("link", { rel: "stylesheet", href, onload, onerror })),
  );
  return (await Promise.all([part, laterStyles]))[0];
}

/** @returns {never} A module that could not be fetched is tried again only by a fresh page. */
function startAgain() {
  location.reload();
  throw new Error("part of the page could not be fetched");
}

/** @param {Session} session */
async function loadShaking(session) {
  const { joinShaking } = await import("../shaken/protocol.js").catch(startAgain);
  return joinShaking(session, connection);
}

/** @param {Session} session whose line on the front page is stored, if this visit changes it */
function remember({ token, about, state }) {
  const [stored, summary] = [loadKeys(id), summaryOf(about, state)];
  // Each write wakes the other tabs, which would write back without end.
  const same = JSON.stringify({ ...stored, ...summary }) === JSON.stringify(stored);
  if (token && !(same && stored.visited >= openedAt)) saveKeys(id, summary);
}

/** @param {Snapshot} snapshot */
function start(snapshot) {
  const session = new Session(snapshot, keyring);
  document.body.classList.toggle("guided", session.about.lesson || session.about.always_in);
  mountDialogs();
  for (const mount of PARTS) session.addEventListener("draw", mount(session));
  for (const [wanted, load] of LATER) {
    session.addEventListener("draw", async function fetchIfWanted() {
      if (!session.online || !wanted(session)) return;
      session.removeEventListener("draw", fetchIfWanted);
      session.addEventListener("draw", (await load().catch(startAgain)).mount(session));
      session.redraw();
    });
  }
  for (const name of ["menu", "help"]) {
    byId(`open-${name}`).addEventListener("click", () => {
      dialog(name).showModal();
      session.redraw();
    });
  }
  const { base, house_rules } = snapshot.about.rules;
  const query = `${rulesQuery({ rules: base, set: house_rules })}&table=${id}`;
  const links = {
    ".record-link": `${session.path}/record`,
    ".card-link": `/card?${query}`,
    "#odds-link": `/odds?${query}`,
  };
  for (const [selector, path] of Object.entries(links)) {
    for (const link of document.querySelectorAll(selector))
      link.setAttribute("href", address(path));
  }
  watchSight(() => session.redraw());
  byId("open-share").onclick = async () =>
    (await import("./share.js").catch(startAgain)).invite(session);
  session.addEventListener("draw", () => remember(session));
  // A table that was shaken once must not escape its checks by saying that it is not.
  const wasShaken = within("sessionStorage", (tab) => tab.getItem(`hazard-shake:${id}`));
  const shaking = (session.about.dice === "shaken" || wasShaken) && loadShaking(session);
  const show = createPlayback(session);
  /** @param {Message} message which the shaking hears first, as it cannot wait for animation */
  async function play(message) {
    if (shaking) (await shaking)(message);
    show(message);
  }
  return { session, play };
}
