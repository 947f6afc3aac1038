/** @import { Snapshot } from "../shared/replies.js" */
/** @import { Message } from "../shared/messages.js" */
import { byId } from "../shared/dom.js";
import { saveKeys, summaryOf } from "../shared/keys.js";
import { guardTaps } from "../shared/taps.js";
import { mountBets } from "./bets.js";
import { mountChart } from "./chart.js";
import { Connection } from "./connection.js";
import { mountControls } from "./controls.js";
import { mountDialogs } from "./dialogs.js";
import { mountEnding } from "./ending.js";
import { mountHelp } from "./help.js";
import { Keyring } from "./keyring.js";
import { mountMenu } from "./menu.js";
import { mountOdds } from "./odds.js";
import { mountOutlook } from "./outlook.js";
import { createPlayback } from "./playback.js";
import { mountScene } from "./scene.js";
import { Session } from "./session.js";
import { mountShare } from "./share.js";
import { mountSitting } from "./sitting.js";
import { mountTimer } from "./timer.js";

const TROUBLES = {
  open: "",
  lost: "Connection lost. Reconnecting…",
  crowded: "Too many people are connected. Trying again…",
  gone: "",
};
/** @type {((session: Session) => () => void)[]} each gives the function that redraws it */
const PARTS = [
  mountScene,
  mountOutlook,
  mountControls,
  mountTimer,
  mountBets,
  mountOdds,
  mountChart,
  mountMenu,
  mountEnding,
];

const id = location.pathname.split("/")[2];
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
    const banner = byId("connection");
    if (banner.textContent !== TROUBLES[status]) banner.textContent = TROUBLES[status];
    if (table && table.session.online !== (status === "open")) {
      table.session.online = status === "open";
      table.session.redraw();
    }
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

function wasShaken() {
  try {
    return Boolean(sessionStorage.getItem(`hazard-shake:${id}`));
  } catch {
    return false;
  }
}

/** @param {Session} session */
async function loadShaking(session) {
  const { joinShaking } = await import("../shaken/protocol.js").catch(() => {
    location.reload();
    throw new Error("the code for shaken dice could not be fetched");
  });
  return joinShaking(session, connection);
}

/** @param {Snapshot} snapshot */
function start(snapshot) {
  const session = new Session(snapshot, keyring);
  mountDialogs();
  for (const mount of PARTS) session.addEventListener("draw", mount(session));
  mountShare(session);
  mountHelp(session);
  let kept = "";
  session.addEventListener("draw", () => {
    const summary = summaryOf(session.about, session.state);
    if (session.token && JSON.stringify(summary) !== kept) saveKeys(id, summary);
    kept = session.token ? JSON.stringify(summary) : "";
  });
  // A table that was shaken once must not escape its checks by saying that it is not.
  const shaking = (session.about.dice === "shaken" || wasShaken()) && loadShaking(session);
  const show = createPlayback(session);
  /** @param {Message} message which the shaking hears first, as it cannot wait for animation */
  async function play(message) {
    if (shaking) (await shaking)(message);
    show(message);
  }
  return { session, play };
}
