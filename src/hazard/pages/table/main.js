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
/** @typedef {(session: Session) => (() => void) | void} Mount gives what redraws it, if anything */
/** @type {Mount[]} */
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
 * Parts that are fetched, with their stylesheets, only when first wanted, to keep the table light.
 * @type {[(session: Session) => unknown, () => Promise<{mount: Mount}>, ...string[]][]}
 */
const LATER = [
  [({ about }) => about.challenge, () => import("./challenge.js"), "challenge"],
  [({ about }) => about.lesson, () => import("./lesson.js"), "guided", "lesson"],
  [({ about }) => about.always_in, () => import("./quick-game.js"), "guided"],
  [(it) => it.state.reckoning && !it.about.lesson, () => import("./ending.js"), "ending", "review"],
  [({ realDice }) => realDice, () => import("./pad.js"), "pad"],
  [() => !byId("moves").hidden, () => import("./slots.js"), "slots"],
  [({ mine }) => mine.length, () => import("./amount.js"), "amount"],
  [({ realDice, host }) => realDice && host, () => import("./awake.js")],
  [({ token, id }) => token && keysLostWith(id), () => import("./storage-note.js"), "storage-note"],
  [() => inSight.has("odds-panel"), () => import("./odds.js"), "odds"],
  [
    ({ state }) => inSight.has("chart") || state.reckoning,
    () => import("./chart.js"),
    "../shared/plot",
    "chart",
  ],
  [() => dialog("help").open, () => import("./help.js")],
  [() => dialog("side").open || dialog("help").open, () => import("./hold.js")],
  [() => dialog("menu").open, () => import("./menu.js")],
  [() => dialog("side").open, () => import("./offer-form.js"), "offer-form"],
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

/** @param {string} name of a stylesheet, which is in force once this resolves */
function loadSheet(name) {
  const href = new URL(`${name}.css`, import.meta.url).href;
  return new Promise((onload, onerror) =>
    document.head.append(el("link", { rel: "stylesheet", href, onload, onerror })),
  );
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
  const add = (/** @type {Mount} */ mount) =>
    session.addEventListener("draw", mount(session) ?? null);
  PARTS.forEach(add);
  for (const [wanted, load, ...sheets] of LATER) {
    session.addEventListener("draw", async function fetchIfWanted() {
      if (!session.online || !wanted(session)) return;
      session.removeEventListener("draw", fetchIfWanted);
      const [part] = await Promise.all([load(), ...sheets.map(loadSheet)]).catch(startAgain);
      add(part.mount);
      session.redraw();
    });
  }
  for (const name of ["menu", "help"]) byId(`open-${name}`).onclick = () => session.open(name);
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
