/** @import { Session } from "./session.js" */
import { byId } from "../shared/dom.js";

const URGENT_SECONDS = 10;

/**
 * Whichever clock is running, as a count and a burning fuse.
 * @param {Session} session
 */
export function mountTimer(session) {
  let running = { until: 0, length: 1 };

  function draw() {
    const { lands_at, countdown } = session.state;
    const until = session.rolling ? 0 : (lands_at ?? countdown ?? 0);
    const left = Math.max(0, until - session.skew - Date.now() / 1000);
    if (until !== running.until) running = { until, length: left || 1 };
    const count = left && !lands_at ? `${Math.max(1, Math.round(left))} sec` : "";
    if (byId("timer").textContent !== count) byId("timer").textContent = count;
    byId("fuse").style.scale = `${Math.min(1, left / running.length)} 1`;
    byId("controls").classList.toggle("urgent", left > 0 && left < URGENT_SECONDS);
  }

  setInterval(draw, 200);
  return draw;
}
