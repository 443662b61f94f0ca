// Two players watch this page for long stretches without touching it, so it keeps the screen on.

import { h } from "./dom.js";

const FRAME_MS = 5000;

/** @type {HTMLVideoElement | null} */
let film = null;

export function stayAwake() {
  const ask = () =>
    document.hidden || (navigator.wakeLock ? navigator.wakeLock.request() : play()).catch(() => {});
  document.addEventListener("visibilitychange", ask);
  // Some browsers grant neither until the page has been touched.
  addEventListener("pointerup", ask, { once: Boolean(navigator.wakeLock) });
  ask();
}

// Plain HTTP has no wake lock. But no browser lets the screen sleep during a video call, which this resembles.
async function play() {
  if (!film) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    const drawFrame = () => canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
    film = /** @type {HTMLVideoElement} */ (
      h("video", { id: "awake", playsinline: true, "aria-hidden": true })
    );
    drawFrame();
    Object.assign(film, { muted: true, srcObject: canvas.captureStream() });
    document.body.append(film);
    drawFrame();
    setInterval(drawFrame, FRAME_MS);
  }
  if (film.paused) await film.play();
}
