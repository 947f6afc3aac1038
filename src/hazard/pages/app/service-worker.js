// One whole build in one cache. A new build waits until no game is on the screen.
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
  await cache.put("./", shell);
}

let filling;

/** A page sends an address of its own, to learn if all of its build is kept. */
async function hear({ data, source }) {
  if (data === "take over") return skipWaiting();
  if (!data.includes(BUILD)) return;
  // The page is of this build already, so there is no game to wait for.
  skipWaiting();
  filling ??= fill(() => source.postMessage("fetching"))
    .then(() => "whole")
    .catch(() => "lacking")
    .finally(() => (filling = undefined));
  source.postMessage(await filling);
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== FAMILY + BUILD) await caches.delete(name);
  }
  await clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const options = { cacheName: FAMILY + BUILD, ignoreSearch: true, ignoreVary: true };
  const kept = await caches.match(address, options);
  // A browser refuses a page that a host gave by a redirect, as from table.html to table.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(hear(event)));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
