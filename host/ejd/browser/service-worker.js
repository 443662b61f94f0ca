// Caches the site for use offline. It never touches the player's data.

import release from "built:release";

// The types of a service worker cannot share a project with those of a page.
const worker = /** @type {any} */ (globalThis);
const prefix = `ejd ${worker.registration.scope} `;
const name = prefix + release.version;

/** @param {Cache} cache @param {string} file */
async function add(cache, file) {
  if (await cache.match(file)) return;
  const integrity = release.digests[file];
  const afresh = () => cache.add(new Request(file, { integrity, cache: "reload" }));
  // The browser's own copy spares a download, if it is the right one.
  await (integrity
    ? cache.add(new Request(file, { integrity, cache: "force-cache" })).catch(afresh)
    : afresh());
}

/** A first visit may be short, so it caches only the Roll screen here. An update must be whole. */
async function install() {
  const cache = await caches.open(name);
  const files = worker.registration.active ? [...release.first, ...release.rest] : release.first;
  await Promise.all(files.map((file) => add(cache, file)));
  // A host that is halfway through an update may still serve the page of another version.
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(release.version)) {
    await cache.delete("./");
    throw new Error("The site is being updated");
  }
  await worker.skipWaiting();
}

/** Until a page of this version has started, an older page may still need its own deferred parts. */
async function cacheTheRest() {
  const old = (await caches.keys()).filter((key) => key.startsWith(prefix) && key !== name);
  if (!worker.registration.installing) await Promise.all(old.map((key) => caches.delete(key)));
  const cache = await caches.open(name);
  for (const file of release.rest) await add(cache, file);
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(address, { cacheName: name, ignoreSearch: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
// A page sends its version once its companion is ready.
worker.onmessage = (/** @type {any} */ event) =>
  event.data === release.version && event.waitUntil(cacheTheRest().catch(() => {}));
