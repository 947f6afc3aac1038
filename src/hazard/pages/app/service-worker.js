// Each build has a cache, and whichever worker is in charge serves the newest. So none need hurry
// to take over, which Chromium may put off for minutes while a page is loading.
const BUILD = "{{BUILD}}";
const FILES = "{{FILES}}".split(" ");
const FAMILY = `hazard ${registration.scope} `;

/** Fetch whatever the cache lacks. `begin` hears if there is anything. */
async function fill(begin) {
  const cache = await caches.open(FAMILY + BUILD);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const fresh = (file) => new Request(file, { cache: "no-cache" });
  const missing = FILES.map(fresh).filter(({ url }) => !kept.has(url));
  if (!missing.length) return;
  begin?.();
  // Every other file has the build in its address, so this is the one that could be another's.
  const shell = await fetch(fresh("./"));
  if (!(await shell.clone().text()).includes(BUILD)) throw new Error("the host has another build");
  await cache.addAll(missing.filter(({ url }) => url !== registration.scope));
  await cache.put("./", shell); // Last, as this is what brings the build into use.
}

let filling;

/** A page sends an address of its own, to learn if all of its build is kept. */
async function hear({ data, source }) {
  if (data === "take over") return skipWaiting(); // The first release's front page waits for this.
  if (!data.includes(BUILD)) return;
  filling ??= fill(() => source.postMessage("fetching"))
    .then(() => "whole")
    .catch(() => "lacking")
    .finally(() => (filling = undefined));
  source.postMessage(await filling);
}

const newestFirst = async () =>
  (await caches.keys()).filter((name) => name.startsWith(FAMILY)).reverse();

async function activate() {
  await clients.claim();
  const names = await newestFirst();
  if (registration.installing || registration.waiting) return; // That build will clear up.
  for (const name of names) if (name !== FAMILY + BUILD) await caches.delete(name);
}

async function answer(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  for (const cacheName of await newestFirst()) {
    const kept = await caches.match(address, { cacheName, ignoreSearch: true, ignoreVary: true });
    // A browser refuses a page that a host gave by a redirect, as from table.html to table.
    if (kept) return kept.redirected ? new Response(kept.body, kept) : kept;
  }
  return fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(hear(event)));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
