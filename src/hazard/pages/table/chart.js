/** @import { Session } from "./session.js" */
import { byId, el } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { winningsPlot } from "./chart-plot.js";
import { fetched } from "./fetched.js";
import { inSight } from "./sight.js";

/**
 * The chart, beside the table and on the reckoning. It is fetched only while it is near.
 * @param {Session} session
 */
export function mount(session) {
  const winnings = fetched(session, "/winnings", "money_seq");
  return () => {
    // As the odds above it are filled in, they may push the empty chart off the screen.
    const wanted =
      inSight.has("chart") || inSight.has("odds-panel") || Boolean(session.state.reckoning);
    const { reply, stale, failed } = winnings(wanted);
    for (const frame of [byId("chart"), byId("final-chart")]) {
      frame.ariaBusy = `${wanted && stale}`;
      if (failed) render(frame, el("p", {}, "The chart could not be fetched."));
      else if (reply) render(frame, winningsPlot(session, reply));
    }
  };
}
