/** @import { Session } from "./session.js" */

/**
 * Keep the scorekeeper's screen awake until the game ends, where the browser can.
 * @param {Session} session
 */
export function mount(session) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;

  function draw() {
    if (session.state.reckoning || document.hidden) {
      lock?.then((held) => held?.release());
      lock = undefined;
    } else {
      lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    }
  }

  document.addEventListener("visibilitychange", draw);
  return draw;
}
