/** @import { Session } from "../table/session.js" */
/** @import { Memory, Result } from "./types.js" */
import { byId, el } from "../shared/dom.js";

const list = new Intl.ListFormat("en-GB");

/** @param {Result} result */
function story({ attempt, shakers, faces, caller, missing, mine, blamed }) {
  const dice = faces?.join(" and ");
  return [
    dice && `Throw ${attempt} was shaken by ${list.format([...shakers, "the server"])}.`,
    caller && `${caller} called dice${dice ? `; it would have been ${dice}` : ""}.`,
    dice && !caller && `Their secrets make ${dice}, as shown.`,
    !dice && `No secret came from ${list.format(missing)}, so throw ${attempt} had no dice.`,
    blamed && "But this page did send its secret.",
    !dice && "Whoever misses a throw sits out the shaking until one counts.",
    dice && mine && "This page’s secret went in, so nobody knew the throw in time to bet or call.",
    dice && !mine && "This page had no part in it, so can say only that the proof adds up.",
  ];
}

/** @type {(session: Session, memory: Memory, last: Result | undefined, alarm: string) => void} */
export function tell(session, { failure, blamed }, last, alarm) {
  const { lost = 0, missed = {} } = session.state.shake ?? {};
  const whose = Object.entries(missed).map(([name, count]) => `${name} ${count}`);
  const lines = [
    failure
      ? [alarm, "This page has stopped shaking. Stop playing, and keep the record."]
      : last
        ? story(last)
        : ["This page has checked no throw yet."],
    [
      `Throws lost to a missing secret: ${lost}.`,
      whose.length && `Secrets missing: ${whose.join(", ")}.`,
      blamed &&
        `This page sent ${blamed} of them: either too late, or the host saw the throw and dropped it.`,
    ],
  ];
  byId("proof-story").replaceChildren(
    ...lines.map((line) => el("p", {}, session.prose(line.filter(Boolean).join(" ")))),
  );
}
