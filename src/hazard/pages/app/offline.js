/** @typedef {"fetching" | "whole" | "lacking"} Kept how much of the app is on the device */

const [BUILD] = import.meta.url.split("/").slice(-4);

/**
 * Keep the app on the device. A browser may empty the cache at any time, so the service worker is
 * asked again whenever the answer is wanted or a signal may have come back.
 * @param {Promise<void>} started so that the download does not compete with the first start
 */
export function keepOffline(started) {
  const workers = navigator.serviceWorker;
  /** @type {(kept: Kept) => void} */
  let show = () => {};

  /** Only the worker of this page's own build answers, whether it is in charge yet or not. */
  async function ask() {
    const { active, waiting } = (await workers.getRegistration()) ?? {};
    for (const worker of [active, waiting]) worker?.postMessage(import.meta.url);
  }

  /** A worker that has lost even the front page is of no use, and would keep another waiting. */
  async function dismissIfEmptied() {
    if (!workers?.controller || (await caches.match("./", { ignoreVary: true }))) return false;
    const isDismissed = await (await workers.getRegistration())?.unregister();
    if (isDismissed) location.reload(); // It lives on while it has a page.
    return isDismissed;
  }
  const dismissed = dismissIfEmptied().catch(() => false);

  async function register() {
    if (await dismissed) return;
    if (workers.controller) await ask();
    else show("fetching");
    await started;
    const registration = await workers.register("service-worker.js");
    // With no signal this fails, and what is kept is none the worse.
    if (!registration.installing) await registration.update().catch(() => null);
    const { installing, active } = registration;
    if (installing) await new Promise((go) => installing.addEventListener("statechange", go));
    if (!active && (!installing || installing.state === "redundant")) show("lacking");
    else await ask();
  }

  const keep = () => register().catch(() => workers?.controller || show("lacking"));
  if (workers) workers.onmessage = ({ data }) => show(data);
  workers?.addEventListener("controllerchange", async () => {
    // Even at a first visit, what was kept may be a later build than this page's.
    if (!(await caches.match(import.meta.url))) location.reload();
  });
  addEventListener("online", keep);
  document.addEventListener("visibilitychange", () => document.hidden || keep());
  keep();

  return {
    /** @param {typeof show} listener which takes the place of the last page's */
    watchKept(listener) {
      show = listener;
      keep();
    },
    /** Whether a reload would bring another build, which is already kept. */
    async isOutdated() {
      if (!(workers?.controller && (await workers.getRegistration())?.waiting)) return false;
      const shell = await fetch("./").catch(() => null);
      return Boolean(shell?.ok && !(await shell.text()).includes(BUILD));
    },
  };
}
