// @ts-nocheck
// The device's panel: names on both sides, bars and tables over six columns, and the lamps below.

import "./controls.js";
import { h } from "./dom.js";
import { language, named, say, t } from "./i18n.js";
import { msg } from "./messages.js";
import { FACES, SIDES } from "./verdict.js";

export const COLOURS = ["white", "yellow"];
const BOTH_NAMES_LENGTH = 22; // the characters that fit a row on a phone

export function covers(side, length, face) {
  return length !== null && face !== null && (side === "left" ? face <= length : face > 6 - length);
}

/**
 * A whole chart. `face` is the lit lamp; `column` is the marked one. `picked` is
 * {left: {unit, damaged}, right: {unit, damaged}, table}, with any part missing.
 * `heading` goes over the columns, `keys` above the rows, and `contests` among them.
 */
export function panel({
  chart,
  face = null,
  column = face,
  picked = {},
  onBar,
  onTable,
  heading,
  keys,
  contests,
}) {
  const drawUnit = (unit) => {
    const pick = picked[unit.side];
    const chosen = pick?.unit === unit.key ? COLOURS[Number(pick.damaged)] : null;
    const passed = Boolean(pick || picked.table || picked.contest) && !chosen;
    const tap = (colour) => onBar && (() => onBar(unit, colour === "yellow"));
    // A bar is too thin for a finger, so the name stands for the white one.
    const tile = nameTile(unit, { class: { chosen, passed, tappable: onBar }, "data-chosen": chosen, onclick: tap("white") });
    const bars = COLOURS.map((colour) =>
      bar(unit, colour, column, {
        class: { chosen: chosen === colour, passed: passed || (chosen && chosen !== colour) },
        "aria-pressed": onBar && chosen === colour,
        onclick: tap(colour),
      }),
    );
    const blank = unit.white === null && unit.yellow === null && h("span.blank", { "aria-hidden": true }, say(msg("not copied yet")));
    return [tile, lane(unit.side, [bars, blank])];
  };
  const damageSwitch = (side) => {
    const pick = picked[side];
    const unit = chart.units.find(({ key }) => key === pick?.unit);
    const attributes = {
      "aria-label": `${named(chart[side])}: ${t("damaged")}`,
      "aria-pressed": Boolean(pick?.damaged),
      disabled: !unit,
      onclick: () => onBar(unit, !pick.damaged),
    };
    return onBar && h("button.damage", attributes, h("span", {}, t("damaged")));
  };
  const drawTable = (table) =>
    tableRow(table, column, {
      class: { chosen: picked.table === table.key },
      "aria-pressed": onTable && picked.table === table.key,
      onclick: onTable && (() => onTable(table)),
    });
  const rows = [unitRows(chart, drawUnit), contests, chart.tables.map(drawTable)];
  return frame(chart, heading, rows, face, column, keys, damageSwitch);
}

/** Just the two bars of an attack, from a verdict or a waiting question; with null, just the lamps. */
export function attackPanel(attack, face = null) {
  const drawUnit = (side) => {
    const colour = COLOURS[Number(attack.damaged.includes(side))];
    const unit = { ...attack.units[side], side, [colour]: attack.bars[side] };
    return [nameTile(unit), lane(side, bar(unit, colour, face))];
  };
  return frame(null, null, attack && h(".row.duel", {}, SIDES.map(drawUnit)), face, face);
}

export function frame(chart, heading, rows, face, column, keys = null, underForce = null) {
  const force = (side) => h(".force", { "data-side": side }, twoNames(chart[side]), underForce?.(side));
  return h(
    "section.panel",
    {
      "aria-label": chart && named(chart, "title"),
      class: { "tables-only": chart?.units.length === 0 && !keys },
      style: { "--rows": chart ? rows.flat().length + (keys ? 1 : 0) : 1 },
    },
    chart?.units.length > 0 && h(".head", {}, force("left"), h(".heading", {}, heading), force("right")),
    keys,
    h(".rows", {}, rows, column && h(".beam", { style: { "--face": column } })),
    h("ejd-controls", { face }),
  );
}

/** One row for each pair of units that face each other. `drawUnit` gives a unit's name and lane. */
export function unitRows(chart, drawUnit) {
  const [left, right] = SIDES.map((side) => chart.units.filter((unit) => unit.side === side));
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) =>
    h(".row", {}, [left[row], right[row]].filter(Boolean).map(drawUnit)),
  );
}

export function lane(side, bars) {
  return h(".lane", { "data-side": side }, bars);
}

export function barLabel(unit, colour) {
  const length = unit[colour];
  return t(length === null ? "bar.unknown" : "bar.known", { unit: named(unit), colour: t(colour), length });
}

/** The painted part of a bar. */
export function stripe(unit, colour) {
  const length = unit[colour];
  if (length === null) return h("span.stripe.unknown", { "data-colour": colour }, "?");
  return h("span.stripe", { "data-colour": colour, style: { "--length": length } }, h("span", {}, length));
}

function bar(unit, colour, face, attributes = {}) {
  const covering = covers(unit.side, unit[colour], face);
  return h(
    attributes.onclick ? "button.bar" : ".bar",
    {
      ...attributes,
      role: attributes.onclick ? null : "img",
      "aria-label": barLabel(unit, colour) + (covering ? t("bar.covers", { face }) : ""),
      "data-bar": `${unit.key} ${colour}`,
    },
    stripe(unit, colour),
    covering && h("span.hit", { style: { "--face": face } }),
  );
}

function nameTile(unit, attributes = {}) {
  const unnamed = { class: { ...attributes.class, unnamed: unit.unnamed } };
  return h(
    ".name",
    { ...attributes, ...unnamed, "data-side": unit.side, "aria-hidden": true },
    twoNames(unit),
  );
}

function tableRow(table, face, attributes) {
  const cells = named(table, "cells");
  return h(
    attributes.onclick ? "button.row.table" : ".row.table",
    { ...attributes, "data-table": table.key },
    h("span.name", {}, twoNames(table)),
    h(
      "span.cells",
      {},
      FACES.map((column) => h("span", { class: { lit: column === face } }, table.unknown ? "？" : cells[column - 1])),
    ),
  );
}

/** The name in the reader's language, over the other one: owners match it against a Japanese panel. */
function twoNames(thing) {
  const second = language === "ja" ? thing.name : thing.name_ja;
  const secondLanguage = language === "ja" ? "en" : "ja";
  const long = `${named(thing)}${second}`.length > BOTH_NAMES_LENGTH;
  return [
    h("b", {}, named(thing)),
    second && second !== named(thing) && h("small", { lang: secondLanguage, class: { long } }, second),
  ];
}
