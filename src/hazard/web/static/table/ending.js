/** @import { Session } from "./session.js" */
/** @import { Reckoning } from "../shared/replies.js" */
/** @import { Action } from "./widgets.js" */
import { byId, el } from "../shared/dom.js";
import { buttons, dialog } from "./widgets.js";

/** Time to see the last throw paid before the reckoning covers it. */
const CURTAIN_MS = 1400;

/**
 * @param {Session} session
 * @param {string} id the rematch, where the same tokens hold the same seats
 */
function follow(session, id) {
  if (session.token) session.remember(id);
  location.assign(`/t/${id}`);
}

/**
 * @param {Session} session
 * @returns {Action | undefined}
 */
export function rematchAction(session) {
  const { rematch } = session.state;
  if (rematch)
    return { key: "rematch", label: "Go to the rematch", run: () => follow(session, rematch) };
  if (!session.token) return undefined;
  // Everyone follows when the new table is announced, this page included.
  return { key: "rematch", label: "Rematch", run: () => session.ask("POST", "/rematch") };
}

/**
 * @param {Session} session
 * @param {Reckoning} reckoning
 */
function drawReckoning(session, { headline, nets, house, highlights, settlement }) {
  const sums = Object.entries(nets);
  if (house) sums.push(["The house", house]);
  const lines = sums.map(([name, net]) =>
    el("li", {}, el("bdi", {}, name), el("b", {}, session.gain(net))),
  );
  const paragraph = (/** @type {string} */ text) => el("p", {}, ...session.prose(text));
  byId("headline").replaceChildren(...session.prose(headline));
  byId("reckoning").replaceChildren(
    el("ol", { class: "ledger" }, ...lines),
    ...highlights.map(paragraph),
    ...(settlement.length ? [el("h3", {}, "To settle up"), ...settlement.map(paragraph)] : []),
  );
}

/**
 * The reckoning, and the way to a rematch.
 * @param {Session} session
 */
export function mountEnding(session) {
  const ending = dialog("ending");
  // Someone who opens an old table has come to look at it, and is not whisked away.
  let followed = Boolean(session.state.rematch);
  let curtain = 0;

  function open() {
    for (const other of document.querySelectorAll("dialog")) other.close();
    ending.showModal();
    byId("ending-actions").querySelector("button")?.focus();
  }

  return () => {
    const { reckoning, rematch } = session.state;
    if (!reckoning) {
      clearTimeout(curtain);
      curtain = 0;
      ending.close();
      return;
    }
    drawReckoning(session, reckoning);
    const action = rematchAction(session);
    buttons(byId("ending-actions"), action ? [{ ...action, look: "primary" }] : []);
    curtain ||= window.setTimeout(open, dialog("menu").open ? 0 : CURTAIN_MS);
    if (rematch && !followed) {
      followed = true;
      follow(session, rematch);
    }
  };
}
