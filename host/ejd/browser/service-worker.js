// Keeps one whole version of the site for use offline. It never touches the player's data.

import release from "built:release";

// The types of a service worker cannot share a project with those of a page.
const worker = /** @type {any} */ (globalThis);
const prefix = `ejd ${worker.registration.scope} `;
const name = prefix + release.version;

/** @param {Cache} cache @param {string} file */
function keep(cache, file) {
  const integrity = release.digests[file];
  const afresh = () => cache.add(new Request(file, { integrity, cache: "reload" }));
  // The browser's own copy of a payload spares a download, if it is the right one.
  return integrity ? cache.add(new Request(file, { integrity })).catch(afresh) : afresh();
}

async function install() {
  const cache = await caches.open(name);
  await Promise.all(release.files.map((file) => keep(cache, file)));
  // A host that is halfway through an update may still serve the page of another version.
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(release.version)) throw new Error("The site is being updated");
  // An open page has all that it will ever fetch, so the old version may go at once.
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((key) => key.startsWith(prefix) && key !== name);
  await Promise.all(old.map((key) => caches.delete(key)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(address, { cacheName: name, ignoreSearch: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
