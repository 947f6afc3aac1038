/** @import { Session } from "./session.js" */
import { api } from "../shared/api.js";
import { byId } from "../shared/dom.js";

/**
 * The chart, fetched when a round ends or chips come or go, and only while it can be seen.
 * @param {Session} session
 */
export function mountChart(session) {
  const frames = [byId("chart"), byId("final-chart")];
  const visible = new Set();
  let drawn = "";

  async function draw() {
    const { round, seats, on_table, reckoning } = session.state;
    const brought = seats.reduce((sum, { purse, net }) => sum + purse - net, on_table);
    const wanted = `${round} ${seats.length} ${brought} ${Boolean(reckoning)}`;
    if (!visible.size || !session.online || wanted === drawn) return;
    drawn = wanted;
    try {
      const winnings = await api("GET", `${session.path}/winnings`);
      const { plot } = await import("./chart-plot.js");
      if (drawn === wanted)
        for (const frame of frames) frame.replaceChildren(...plot(session, winnings));
    } catch {
      drawn = ""; // The old chart will do until the next change tries again.
    }
  }

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      visible[isIntersecting ? "add" : "delete"](target);
    draw();
  });
  for (const id of ["chart", "ending"]) observer.observe(byId(id));
  return draw;
}
