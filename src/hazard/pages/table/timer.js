/** @import { Session } from "./session.js" */
import { byId } from "../shared/dom.js";
import { render } from "../shared/render.js";

const URGENT_SECONDS = 10;

/**
 * Whichever clock is running, as a count and a burning fuse.
 * @param {Session} session
 */
export function mountTimer(session) {
  function draw() {
    const { lands_at, countdown, now, awaited, caster, turn_timer } = session.state;
    const until = session.rolling ? 0 : (lands_at ?? countdown ?? 0);
    const left = Math.max(0, until - session.skew - Date.now() / 1000);
    const turn = (awaited.includes(caster ?? "") && turn_timer) || URGENT_SECONDS;
    const length = lands_at ? Math.max(1, lands_at - now) : turn;
    render(byId("timer"), left && !lands_at ? `${Math.max(1, Math.round(left))} sec` : null);
    byId("fuse").style.scale = `${Math.min(1, left / length)} 1`;
    byId("controls").classList.toggle("urgent", left > 0 && left < URGENT_SECONDS);
  }

  setInterval(draw, 200);
  return draw;
}
