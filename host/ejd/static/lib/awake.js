// Two players watch this page for long stretches without touching it, so it keeps the screen on.

import { h } from "./dom.js";

const FRAME_MS = 5000;

/** @type {HTMLVideoElement | null} */
let video = null;

export function stayAwake() {
  const lock = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", lock);
  lock();
  // Some browsers allow neither the lock nor the video until the page has been touched.
  if (navigator.wakeLock) addEventListener("pointerup", lock, { once: true });
  else addEventListener("pointerup", () => play().catch(() => {}));
}

// Plain HTTP has no wake lock, but a screen stays on while a video plays. In Chromium, a small one must be a
// stream (video_wake_lock.cc). In WebKit, it needs sound and no loop (HTMLMediaElement::shouldDisableSleep).
async function play() {
  if (!video) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    const drawFrame = () => canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
    drawFrame();
    const silence = new AudioContext().createMediaStreamDestination().stream;
    video = /** @type {HTMLVideoElement} */ (
      h("video", { id: "awake", playsinline: true, "aria-hidden": true })
    );
    video.srcObject = new MediaStream([...canvas.captureStream().getTracks(), ...silence.getTracks()]);
    document.body.append(video);
    drawFrame();
    setInterval(drawFrame, FRAME_MS);
  }
  if (video.paused) await video.play();
}
