/** @import { Session } from "./session.js" */
/** @import { Listed, Reckoning } from "../shared/replies.js" */
/** @import { Action } from "./widgets.js" */
import { openChallenge } from "../front/opening.js";
import { address } from "../shared/api.js";
import { fetchChallenges, nextChallenge } from "../shared/challenges.js";
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { fetched } from "./fetched.js";
import { drawReview } from "./review.js";
import { buttons, complain, dialog } from "./widgets.js";

/** Time to see the last throw paid before the reckoning covers it. */
const CURTAIN_MS = 1400;

/**
 * Each person goes to the rematch when they choose. The table knows which game that is by now.
 * @param {Session} session
 * @returns {Action[]}
 */
function rematchActions(session) {
  const { rematch } = session.state;
  async function run() {
    const id = (await session.ask("POST", "/rematch"))?.id;
    if (id) location.assign(address(`/t/${id}`));
  }
  const label = session.about.challenge ? "Try again" : "Rematch";
  return rematch || session.token
    ? [{ key: "rematch", label, look: "primary", costs: label, run }]
    : [];
}

/**
 * @param {Listed} challenge
 * @returns {Action}
 */
function nextAction({ name, title }) {
  const run = () => openChallenge(name).catch(complain);
  return {
    key: "next",
    label: `Next challenge: ${title}`,
    look: "primary onward",
    costs: name,
    run,
  };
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
  const isOwed = settlement.length && !session.about.always_in;
  const payments = () =>
    isOwed ? [el("h3", {}, "To settle up"), ...settlement.map(paragraph)] : [];
  render(byId("headline"), session.prose(headline));
  // With real dice, people are waiting to pay one another.
  const why = session.state.why_ended;
  render(byId("why-ended"), !session.realDice && session.prose(why));
  render(byId("payments"), session.realDice && [...payments(), paragraph(why)]);
  render(
    byId("reckoning"),
    el("ol", { class: "ledger" }, lines),
    highlights.map(paragraph),
    session.state.reopened > 0 &&
      paragraph("The host reopened this game after it had ended, by an undo."),
    !session.realDice && payments(),
  );
}

/**
 * The reckoning, and the way to a rematch.
 * @param {Session} session
 */
export function mount(session) {
  const ending = dialog("ending");
  const review = fetched(session, "/review", "money_seq");
  let curtain = 0;
  /** @type {Listed | undefined} */
  let next;
  if (session.about.challenge || session.about.always_in) {
    fetchChallenges().then((offered) => {
      next = nextChallenge(offered, session.about.challenge?.name);
      session.redraw();
    }, complain);
  }
  if (session.about.challenge) {
    byId("review").toggleAttribute("open", true);
    byId("reckoning").hidden = byId("final-chart").hidden = true;
    Object.assign(byId("way-out"), { href: address("/#challenges"), hidden: true });
  }

  function open() {
    for (const other of document.querySelectorAll("dialog")) other.close();
    ending.showModal();
  }

  return () => {
    const { reckoning, rematch, seats } = session.state;
    drawReview(session, review(Boolean(reckoning)).reply);
    if (!reckoning) {
      clearTimeout(curtain);
      curtain = 0;
      ending.close();
      return;
    }
    drawReckoning(session, reckoning);
    const onward = { key: "more", label: "More challenges", run: () => byId("way-out").click() };
    const actions = [...rematchActions(session), ...(session.about.challenge ? [onward] : [])];
    const lesser = actions.map((action) => ({ ...action, look: "" }));
    buttons(byId("ending-actions"), next ? [nextAction(next), ...lesser] : actions);
    const called = rematch && seats.filter(({ bot }) => !bot).length > 1;
    render(
      byId("rematch-note"),
      called ? "A rematch has been called. Join when you are ready." : null,
    );
    curtain ||= window.setTimeout(open, dialog("menu").open ? 0 : CURTAIN_MS);
  };
}
