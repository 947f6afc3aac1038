/** @import { Session } from "./session.js" */

/**
 * Keep the scorekeeper's screen awake until the game ends, where the browser can.
 * @param {Session} session
 */
export function mount(session) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let isAsking = false;
  const isWanted = () => !session.state.reckoning && !document.hidden;

  async function draw() {
    if (isWanted() && !isAsking && (!lock || lock.released)) {
      isAsking = true;
      lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
      isAsking = false;
    }
    if (!isWanted() && lock && !lock.released) lock.release();
  }

  document.addEventListener("visibilitychange", draw);
  // Safari grants it only just after a tap.
  addEventListener("click", draw, true);
  return draw;
}
