// One whole build in one cache. A new build waits until no game is on the screen.
const BUILD = "{{BUILD}}";
const FILES = "{{FILES}}".split(" ");
const FAMILY = `hazard ${registration.scope} `;

async function install() {
  const cache = await caches.open(FAMILY + BUILD);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  // Every other file has the build in its address.
  const shell = await (await cache.match("./")).text();
  if (!shell.includes(BUILD)) throw new Error("the host is serving another build's front page");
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

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
