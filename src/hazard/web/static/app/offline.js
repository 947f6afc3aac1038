/**
 * Keep the app on the device. Gives the function to call between games, to let a new build in.
 * @param {Promise<void>} started so that the download does not compete with the first start
 * @param {(words: string) => void} tell
 */
export function keepOffline(started, tell) {
  const workers = navigator.serviceWorker;
  let wasKept = Boolean(workers?.controller);
  const failed = () =>
    wasKept || tell("Hazard could not be kept for use offline. It will try again next time.");
  workers?.addEventListener("controllerchange", () => {
    if (wasKept) location.reload();
    else tell("Ready to play offline.");
    wasKept = true;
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
  return async () => {
    if (wasKept) (await workers.getRegistration())?.waiting?.postMessage("take over");
  };
}
