/** @import { Session } from "./session.js" */
import { stopOffering } from "../front/lesson.js";
import { openQuickGame } from "../front/opening.js";
import { address, api } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { complain } from "./widgets.js";

/**
 * The lesson: one sentence and one button, with the rest of the page put away.
 * @param {Session} session
 */
export function mount(session) {
  const run = () => api("GET", "/api/choices").then(openQuickGame).catch(complain);
  const onward = { key: "quick", label: "Play the quick game", costs: "quick", run };
  let sentence = "";
  document.body.classList.add("learning");
  byId("tools").append(el("a", { href: address("/") }, "Leave the lesson"));
  byId("news").before(el("p", { id: "set-dice" }, session.about.goal));

  session.amend = ({ hint, verb, lead }) => {
    const { why_ended: last } = session.state;
    if (last) return { hint: last, verb: "quick", lead: onward };
    // A sentence stays while the dice and the bot act it out.
    if (verb) sentence = hint;
    return { hint: sentence || hint, verb, lead };
  };
  return () => {
    if (session.state.reckoning) stopOffering();
  };
}
