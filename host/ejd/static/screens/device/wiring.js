// The Pico, with each part beside the pin that the device's settings give it, and its result in the check-up.

import { svg } from "../../lib/dom.js";
import { box, picture, text } from "./pictures.js";
import { t } from "./strings.js";

const ROW = 24;
const HALF_BOARD = 66;
const HALF_WIDTH = 176; // At one pixel to a unit, the picture just fits a phone.
const MARKS = { ok: "✓", fault: "✕", note: "!", skip: "" };
// Each part is drawn with its centre at the origin.
const SYMBOLS = {
  lamp: "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
  button: "M-8-8h16v16h-16zM-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  piezo: "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0M-1 0h2",
  chip: "M-8-5h16v10h-16zM-5-5v-3m5 3v-3m5 3v-3M-5 5v3m5-3v3m5-3v3",
  battery: "M-9-5h15v10h-15zM6-2h3v4h-3",
};

/** @typedef {{part: string, label: string, symbol: string}} Wired */

/** By GPIO. @param {Record<string, string>} settings @returns {Map<string, Wired>} */
function wiredParts(settings) {
  const button = (/** @type {string} */ side) => ({
    part: side,
    label: t(`part.${side}`),
    symbol: SYMBOLS.button,
  });
  const shared = { ...button("shared"), part: "left" };
  const piezo = { part: "piezo", label: t("part.piezo"), symbol: SYMBOLS.piezo };
  const byKey = {
    lamp_pins: [1, 2, 3, 4, 5, 6].map((n) => ({
      part: `lamp-${n}`,
      label: t("part.lamp", { n }),
      symbol: SYMBOLS.lamp,
    })),
    button_pins: settings.shared_button === "on" ? [shared, shared] : ["left", "right"].map(button),
    piezo_pins: [piezo, piezo],
    oscillator_pins: ["output", "enable"].map((end) => ({
      part: "oscillator",
      label: t(`part.${end}`),
      symbol: SYMBOLS.chip,
    })),
    power_pins: ["usb", "battery"].map((end) => ({
      part: "battery",
      label: t(`part.${end}`),
      symbol: SYMBOLS.battery,
    })),
  };
  return new Map(
    Object.entries(byKey).flatMap(([key, parts]) =>
      settings[key].split(",").map((gpio, index) => [gpio, parts[index]]),
    ),
  );
}

/** @param {string[]} edge @param {Record<string, string>} settings @param {import("./types.js").CheckUp} [checkup] */
export function wiringPicture(edge, settings, checkup) {
  const wired = wiredParts(settings);
  const levels = new Map(checkup?.findings.map(({ part, level }) => [part, level]));
  const half = edge.length / 2;
  const pins = edge.map((name, index) => {
    const side = index < half ? -1 : 1;
    const y = ROW * (index < half ? index : edge.length - 1 - index);
    const part = wired.get(name);
    const level = part && levels.get(part.part);
    return svg(
      "g",
      {
        transform: `translate(${side * HALF_BOARD} ${y})`,
        class: {
          [side < 0 ? "west" : "east"]: true,
          wired: part,
          "in-hand": part && part.part === checkup?.at,
        },
        "data-part": part?.part,
        "data-level": level,
      },
      part && branch(part, side, level ? MARKS[level] : ""),
      box("pad", side < 0 ? 0 : -19, -8, 19, 16, 5),
      text("number", -side * 9.5, 4.5, index + 1),
      text("name", -side * 22, 4.5, /^\d+$/.test(name) ? `GP${name}` : name),
    );
  });
  return picture(
    `${-HALF_WIDTH} -40 ${2 * HALF_WIDTH} ${ROW * half + 38}`,
    t("wiring"),
    box("pcb", -HALF_BOARD, -20, 2 * HALF_BOARD, ROW * half + 16, 4),
    box("metal", -20, -36, 40, 26),
    text("ink", 0, -18, "USB"),
    pins,
  );
}

/** @param {Wired} part @param {number} side @param {string} mark */
function branch({ label, symbol }, side, mark) {
  return [
    box("halo", side < 0 ? -108 : 2, -11, 106, 22, 6),
    svg("path.wire", { d: `M0 0h${side * 6}` }),
    mark
      ? text("mark", side * 15, 5, mark)
      : svg("path.symbol", { d: symbol, transform: `translate(${side * 15} 0)` }),
    text("label", side * 28, 4.5, label),
  ];
}
