/** @import { Session } from "./session.js" */
import { api } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { plot } from "./chart-plot.js";
import { inSight } from "./sight.js";

/**
 * The chart, fetched when a round ends or chips come or go, and only while it can be seen.
 * @param {Session} session
 */
export function mount(session) {
  const frames = [byId("chart"), byId("final-chart")];
  let drawn = "";

  return async () => {
    const { round, seats, on_table, reckoning } = session.state;
    const brought = seats.reduce((sum, { purse, net }) => sum + purse - net, on_table);
    const wanted = `${round} ${seats.length} ${brought} ${Boolean(reckoning)}`;
    if (!(inSight.has("chart") || inSight.has("ending")) || !session.online || wanted === drawn)
      return;
    drawn = wanted;
    try {
      const winnings = await api("GET", `${session.path}/winnings`);
      if (drawn === wanted)
        for (const frame of frames) frame.replaceChildren(...plot(session, winnings));
    } catch {
      drawn = ""; // The old chart will do until the next change tries again.
    }
  };
}
