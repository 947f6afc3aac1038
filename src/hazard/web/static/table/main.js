/** @import { Snapshot } from "../shared/replies.js" */
/** @import { Message } from "../shared/messages.js" */
import { joinShaking } from "../shaken/protocol.js";
import { byId } from "../shared/dom.js";
import { mountBets } from "./bets.js";
import { mountChart } from "./chart.js";
import { Connection } from "./connection.js";
import { mountControls } from "./controls.js";
import { mountEnding } from "./ending.js";
import { mountHelp } from "./help.js";
import { mountMenu } from "./menu.js";
import { mountOdds } from "./odds.js";
import { mountOutlook } from "./outlook.js";
import { createPlayback } from "./playback.js";
import { mountScene } from "./scene.js";
import { Session } from "./session.js";
import { mountShare } from "./share.js";
import { mountSitting } from "./sitting.js";
import { mountTimer } from "./timer.js";
import { mountDialogs } from "./widgets.js";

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
  deadTokens: (tokens) => table?.session.forget(tokens),
});

/** @param {boolean} shown */
function showRoom(shown) {
  byId("lobby").hidden = shown;
  byId("room").hidden = byId("tools").hidden = !shown;
}

/** @param {Snapshot} snapshot */
function start(snapshot) {
  const session = new Session(id, snapshot);
  showRoom(true);
  mountDialogs();
  for (const mount of PARTS) session.addEventListener("draw", mount(session));
  mountShare(session);
  mountHelp(session);
  mountSitting(session);
  const greet = () => connection.greet([...session.tokens.values()]);
  session.addEventListener("seats", greet);
  greet();
  if (session.token) session.remember();
  const shake = joinShaking(session, connection);
  const show = createPlayback(session);
  /** @param {Message} message which the shaking hears first, as it cannot wait for animation */
  function play(message) {
    shake(message);
    show(message);
  }
  return { session, play };
}
