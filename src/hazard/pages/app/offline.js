/**
 * Keep the app on the device. `takeUpdate` is for between games, and says if a new build is coming.
 * @param {Promise<void>} started so that the download does not compete with the first start
 * @param {(words: string) => void} tell
 */
export function keepOffline(started, tell) {
  const workers = navigator.serviceWorker;
  let wasKept = Boolean(workers?.controller);
  const failed = () =>
    wasKept || tell("Hazard could not be kept for use offline. It will try again next time.");
  /** @type {Promise<void>} */
  const kept = new Promise((resolve) => {
    if (wasKept) resolve();
    workers?.addEventListener("controllerchange", async () => {
      // Even at a first visit, what was kept may be a later build than this page's.
      if (wasKept || !(await caches.match(import.meta.url))) return location.reload();
      wasKept = true;
      resolve();
    });
  });

  async function register() {
    const registration = await workers.register("service-worker.js");
    const { installing } = registration;
    installing?.addEventListener("statechange", () => installing.state === "redundant" && failed());
    if (wasKept) await registration.update();
  }

  started.then(
    () => register().catch(failed),
    () => null,
  );
  async function takeUpdate() {
    const waiting = wasKept && (await workers.getRegistration())?.waiting;
    if (waiting) waiting.postMessage("take over");
    return Boolean(waiting);
  }
  return { kept, takeUpdate };
}
