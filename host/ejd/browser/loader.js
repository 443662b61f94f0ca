// The only script in the HTML itself. The rest comes packed, since a host may not compress what it sends.

import { readArchive, takeFile } from "./archive.js";
import { gunzip, readPayload, sourceOf } from "./payloads.js";

async function load() {
  const files = readArchive(await readPayload(sourceOf("start"), gunzip));
  /** @param {string} path */
  const text = (path) => new TextDecoder().decode(takeFile(files, path));
  globalThis.startFiles = files;
  // The page's content security policy allows these two by their digests.
  document.head.append(
    Object.assign(document.createElement("style"), { textContent: text("page.css") }),
    Object.assign(document.createElement("script"), { textContent: text("page.js") }),
  );
}

// This starts Chromium's audio process in the background. The chirp's AudioContext would block until it is up.
new Audio().setSinkId?.("default").catch(() => {});

load().catch(() => {
  for (const part of document.querySelectorAll("#loading-screen :is([role=progressbar], .message > div)")) {
    part.toggleAttribute("hidden");
  }
});
