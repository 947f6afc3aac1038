/**
 * Keep the app on the device. Gives the function to call between games, to let a new build in.
 * @param {Promise<void>} started so that the download does not compete with the first start
 * @param {(words: string) => void} tell
 */
export function keepOffline(started, tell) {
  /** @type {ServiceWorkerRegistration | undefined} */
  let registration;
  const failed = () =>
    tell("Hazard could not be kept for use offline. It will try again next time.");

  async function register() {
    const workers = navigator.serviceWorker;
    let wasKept = Boolean(workers.controller);
    workers.addEventListener("controllerchange", () => {
      if (wasKept) location.reload();
      else tell("Ready to play offline.");
      wasKept = true;
    });
    registration = await workers.register("service-worker.js");
    const { installing } = registration;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !wasKept) failed();
    });
    // With no signal there is simply no news.
    if (wasKept) await registration.update().catch(() => null);
  }

  started.then(
    () => register().catch(failed),
    () => null,
  );
  return () => registration?.active && registration.waiting?.postMessage("take over");
}
