// Registers the site's service worker. The single file needs none.

import { offerUpdate } from "./storage-status.js";

const version = document.querySelector("meta[name=ejd-build]")?.getAttribute("content");
const serviceWorker = document.querySelector("link[rel=manifest]") ? availableServiceWorker() : undefined;

/** The service worker's cache for this version of the site. */
export const cacheName = `ejd ${new URL(".", location.href)} ${version}`;

/** Whether this page came from the cache, so that loading more of it costs no download. */
export const isCached = Boolean(serviceWorker?.controller);

/** @returns {ServiceWorkerContainer | undefined} */
function availableServiceWorker() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined; // Site data is blocked.
  }
}

export function cacheRollScreen() {
  if (!serviceWorker) return;
  if (isCached) serviceWorker.oncontrollerchange = offerUpdate;
  serviceWorker.register("service-worker.js", { updateViaCache: "none" }).catch(() => {});
}

/** Not before the companion is ready, whose download this would compete with. */
export async function cacheTheRest() {
  const registration = await serviceWorker?.ready;
  registration?.active?.postMessage(version);
  registration?.update().catch(() => {});
}
