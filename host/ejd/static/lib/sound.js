// The virtual device's chirps.

import { latest, on } from "./api.js";
import { preference } from "./preferences.js";

/** @type {AudioContext | null} */
let audio = null;

export const soundOn = () => preference("sound") !== "off";

// Opening the loudspeaker can take 100 ms, which would hold up the first running light.
function prepare() {
  if (soundOn() && latest.device?.kind === "virtual" && window.AudioContext) audio ??= new AudioContext();
}

// Browsers allow sound only after a gesture, and a touch counts as one only when it ends.
function allow() {
  prepare();
  if (audio && soundOn() && audio.state !== "running") audio.resume().catch(() => {});
}

on("device", () => setTimeout(prepare)); // after the script that starts the device
for (const gesture of ["mousedown", "pointerup", "touchend", "keydown"])
  addEventListener(gesture, allow, true);

// A suspended context would save its chirps up, and play them all at once.
on("chirp", ({ hertz, ms }) => {
  if (!audio || !soundOn() || audio.state !== "running") return;
  const tone = new OscillatorNode(audio, { type: "square", frequency: hertz });
  tone.connect(new GainNode(audio, { gain: 0.03 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + ms / 1000);
});
