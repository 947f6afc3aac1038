/** @import { Session } from "./session.js" */
/** @import { Reckoning } from "../shared/replies.js" */
/** @import { Action } from "./widgets.js" */
import { address } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { showReview } from "./review.js";
import { buttons, dialog } from "./widgets.js";

/** Time to see the last throw paid before the reckoning covers it. */
const CURTAIN_MS = 1400;
const RETRY_MS = 3000;

/**
 * Each person goes to the rematch when they choose. The first to ask for it opens it.
 * @param {Session} session
 * @returns {Action[]}
 */
function rematchActions(session) {
  const { rematch } = session.state;
  async function run() {
    const id = rematch ?? (await session.ask("POST", "/rematch"))?.id;
    if (id) location.assign(address(`/t/${id}`));
  }
  const label = session.about.challenge ? "Try again" : "Rematch";
  return rematch || session.token ? [{ key: "rematch", label, look: "primary", run }] : [];
}

/**
 * @param {Session} session
 * @param {Reckoning} reckoning
 */
function drawReckoning(session, { headline, nets, bought, house, highlights, settlement }) {
  const sums = Object.entries(nets);
  if (house) sums.push(["The house", house]);
  const lines = sums.map(([name, net]) => {
    const more = Object.hasOwn(bought, name) && `bought ${session.money(bought[name])} more`;
    const who = el("span", {}, el("bdi", {}, name), more && el("small", {}, more));
    return el("li", {}, who, el("b", {}, session.gain(net)));
  });
  const paragraph = (/** @type {string} */ text) => el("p", {}, ...session.prose(text));
  byId("headline").replaceChildren(...session.prose(headline));
  byId("reckoning").replaceChildren(
    el("ol", { class: "ledger" }, ...lines),
    ...highlights.map(paragraph),
    ...(session.state.reopened
      ? [paragraph("The host reopened this game after it had ended, by an undo.")]
      : []),
    ...(settlement.length ? [el("h3", {}, "To settle up"), ...settlement.map(paragraph)] : []),
  );
}

/**
 * The reckoning, and the way to a rematch.
 * @param {Session} session
 */
export function mount(session) {
  const ending = dialog("ending");
  let curtain = 0;
  let reviewed = false;
  if (session.about.challenge) {
    byId("reckoning").hidden = byId("final-chart").hidden = true;
    Object.assign(byId("way-out"), { href: address("/#challenges"), hidden: true });
  }

  function open() {
    for (const other of document.querySelectorAll("dialog")) other.close();
    ending.showModal();
  }

  return () => {
    const { reckoning, rematch } = session.state;
    if (!reckoning) {
      clearTimeout(curtain);
      curtain = 0;
      reviewed = false;
      ending.close();
      return;
    }
    if (!reviewed && session.online) {
      reviewed = true;
      showReview(session).then((shown) => {
        reviewed = shown;
        if (!shown) setTimeout(() => session.redraw(), RETRY_MS);
      });
    }
    drawReckoning(session, reckoning);
    const onward = { key: "more", label: "More challenges", run: () => byId("way-out").click() };
    const actions = [...rematchActions(session), ...(session.about.challenge ? [onward] : [])];
    buttons(byId("ending-actions"), actions);
    byId("rematch-note").textContent = rematch
      ? "A rematch is open. Join it when you are ready."
      : "";
    curtain ||= window.setTimeout(open, dialog("menu").open ? 0 : CURTAIN_MS);
  };
}
