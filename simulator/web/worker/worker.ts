// The service worker: it keeps one whole version of the site, and answers from that.
//
// A new version takes over as soon as all of it has arrived. That disturbs no open page, which has
// already loaded everything that it needs.

declare const self: ServiceWorkerGlobalScope;
/** The build defines these: a hash of the whole site, and a hash of each file except index.html. */
declare const VERSION: string;
declare const INTEGRITY: Record<string, string>;

const PAGE = "index.html";
const { scope } = self.registration;
/** Other sites, and other copies of this one, may share the origin's caches. */
const CACHE_PREFIX = `palmetto ${scope} `;
const CACHE = CACHE_PREFIX + VERSION;

/** Fails if the server has a mix of versions, as in mid-upload. The browser tries again later. */
async function download(name: string): Promise<[string, Response]> {
  const integrity = INTEGRITY[name];
  const response = await fetch(`${name}?v=${VERSION}`, { cache: "no-cache", integrity });
  const body = await response.blob();
  // Some servers alter HTML, so index.html is checked by the version in its links, not by a hash.
  if (!response.ok || !(integrity || (await body.text()).includes(VERSION))) {
    throw new Error(`${name} is not of version ${VERSION}`);
  }
  // A fresh response, since one that was redirected may not answer a navigation.
  return [name, new Response(body, { headers: response.headers })];
}

async function install(): Promise<void> {
  const files = await Promise.all([PAGE, ...Object.keys(INTEGRITY)].map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((file) => cache.put(...file)));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE,
  );
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  const name = address.slice(scope.length) || PAGE;
  const isOurs = address.startsWith(scope) && (name === PAGE || Object.hasOwn(INTEGRITY, name));
  if (request.method !== "GET" || !isOurs) return;
  const kept = caches.match(name, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});

export {};
