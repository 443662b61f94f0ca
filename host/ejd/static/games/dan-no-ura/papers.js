// @ts-nocheck
// What is read or filled in rather than tapped in a fight: the set-up, the rules, the points, the rulings.

import { toast } from "../../lib/api.js";
import { editAddress } from "../../screens/charts/address.js";
import { h } from "../../lib/dom.js";
import { named, t as shared } from "../../lib/i18n.js";
import { button, capital, choices, numberField, playerNames, section } from "../../screens/games/parts.js";
import { t as common } from "../../screens/games/strings.js";
import { FORCES, SEATS, nameOf } from "./fighting.js";
import { t } from "./strings.js";
import { momentMenu } from "./turns.js";

const MOST_POINTS = 999;
const RULES = {
  move: ["zones", "leaving", "yoshitsune", "stacking", "coast"],
  arrows: ["fire", "hits", "attacks"],
  melee: ["adjacent", "loser", "attacks"],
};
const CHART_RULE = { arrows: "arrows", melee: "neither" };

const bullets = (...items) =>
  h(
    "ul.rules",
    {},
    items
      .flat()
      .filter(Boolean)
      .map((item) => h("li", {}, item)),
  );

export function phaseRules({ phase }, chart) {
  if (!phase) {
    return section(t("victory"), bullets(t("rule.genjiWin"), t("rule.heikeWin"), t("rule.points")));
  }
  const rule = CHART_RULE[phase];
  const reading = rule && capital(t(`${rule}.${chart.rules[rule]}`));
  return h(
    "section",
    { id: "rules", "aria-label": t("rules") },
    bullets(
      RULES[phase].map((key) => t(`rule.${key}`)),
      reading,
    ),
  );
}

export function setUp(kit, chart) {
  const unknown = chart.units.some((unit) => unit.white === null || unit.yellow === null || unit.unnamed);
  return h(
    "section.card.papers",
    { id: "set-up" },
    h(
      ".column",
      {},
      section(t("onBoard"), bullets(t("rule.formations"), t("rule.white"))),
      antokuRow(kit, chart),
      unknown && h("p.hint", {}, t("bars.missing"), " ", h("a", { href: editAddress(chart.id) }, t("bars.copy"))),
      marksSwitch(kit),
    ),
    h(
      ".column",
      {},
      section(t("points"), h("p.hint", {}, t("points.later")), pointFields(kit)),
      section(common("players"), playerNames(kit)),
    ),
  );
}

export function scoreSheet(kit) {
  const { groups, forces } = kit.state;
  const table = (side) => {
    const destroyed = groups.filter((group) => group.side !== side && group.eliminated > 0);
    const row = (group) =>
      h(
        "tr",
        { id: `score-${group.key}` },
        h("th", { scope: "row" }, nameOf(group)),
        h("td", {}, `${group.eliminated} ×`),
        h("td", {}, pointField(kit, group, "score")),
      );
    return h(
      "section.score",
      { "data-side": SEATS[side] },
      h("h3", {}, t("scores", { side: t(side) }), h("b", {}, forces[side].points ?? "?")),
      destroyed.length ? h("table", {}, destroyed.map(row)) : h("p.hint", {}, t("noneDestroyed")),
    );
  };
  return h("section.card.papers", { id: "score-sheet" }, FORCES.map(table));
}

export function rulings(kit, chart) {
  const { state } = kit;
  const through = (count) => ({ value: count, label: count });
  const setThrough = (count) => kit.send({ type: "through", count });
  return [
    !kit.game.result && [
      section(
        t("forces"),
        h(
          ".papers",
          {},
          FORCES.map((side) =>
            h(
              ".column",
              {},
              state.groups.filter((group) => group.side === side).map((group) => counts(kit, group)),
            ),
          ),
        ),
      ),
      section(t("through"), choices(t("through"), [0, 1, 2].map(through), state.ships_through, setThrough)),
      state.antoku && momentMenu(kit, state.moments),
    ],
    marksSwitch(kit),
    antokuRow(kit, chart),
    section(t("points"), pointFields(kit, "rulings")),
    section(
      t("assumedRules"),
      h("p.hint", {}, t("assumedRules.help")),
      bullets(t("rule.points"), chart.assumed.map((rule) => capital(t(`${rule}.${chart.rules[rule]}`)))),
    ),
  ];
}

function counts(kit, group) {
  const set = (harm) =>
    kit.send({
      type: "count",
      unit: group.key,
      damaged: group.damaged,
      eliminated: group.eliminated,
      ...harm,
    });
  const name = nameOf(group);
  if (group.key !== group.side) {
    const conditions = ["healthy", "damaged", "eliminated"];
    const choose = (condition) =>
      set({ damaged: Number(condition === "damaged"), eliminated: Number(condition === "eliminated") });
    const options = conditions.map((value) => ({ value, label: t(value), side: SEATS[group.side] }));
    return h(
      ".tally",
      {},
      h("span", {}, name),
      choices(
        name,
        options,
        conditions.find((condition) => group[condition]),
        choose,
      ),
    );
  }
  const stepper = (condition) => {
    const label = (way) => ({
      "aria-label": [name, t(way, { condition: t(condition) })].join(shared("list")),
      "data-repeatable": true,
    });
    const count = (by) => kit.send({ type: "count", unit: group.key, condition, by });
    const fewer = group[condition] > 0 && (() => count(-1));
    const more = group.healthy > 0 && (() => count(1));
    return h(
      ".stepper",
      {},
      h("span", {}, t(condition)),
      button("−", fewer, label("fewer")),
      h("b", {}, group[condition]),
      button("+", more, label("more")),
    );
  };
  return h(
    ".tally",
    {},
    h("span", {}, name, shared("list"), t("count.healthy", { count: group.healthy })),
    stepper("damaged"),
    stepper("eliminated"),
  );
}

function antokuRow(kit, chart) {
  const free = kit.state.antoku_rows;
  const rows = chart.units.filter((unit) => unit.key in free);
  const options = rows.map((unit) => ({ value: unit.key, label: named(unit) }));
  const choose = (antoku) => (free[antoku] ? kit.send({ type: "settings", antoku }) : toast(t("antoku.harmed")));
  return h(
    ".asked",
    { class: { open: !kit.state.antoku } },
    section(
      t("antoku"),
      h("p.hint", {}, t("antoku.help")),
      choices(t("antoku"), options, kit.state.antoku, choose),
    ),
  );
}

function marksSwitch(kit) {
  const onchange = ({ target }) => kit.send({ type: "settings", marks: target.checked });
  return h(
    "label.switch",
    {},
    h("input", { type: "checkbox", checked: kit.state.marking, onchange }),
    h("div", {}, t("marks"), h("p.hint", {}, t("marks.help"))),
  );
}

function pointField(kit, group, place = "points") {
  const change = (value) => kit.send({ type: "settings", points: { [group.key]: value } });
  const limits = { highest: MOST_POINTS, optional: true };
  return numberField(`${place} ${group.key}`, t("pointsFor", { name: nameOf(group) }), group.value, limits, change);
}

function pointFields(kit, place) {
  // Antoku's loss ends the game, so he has no value unless the players go on without him.
  const valued = kit.state.groups.filter((group) => group.key !== "antoku" || group.eliminated);
  const field = (group) =>
    h("label.value", { "data-unit": group.key }, h("span", {}, nameOf(group)), pointField(kit, group, place));
  return h(
    ".fields.values",
    {},
    FORCES.map((side) =>
      h(".column", { "data-side": SEATS[side] }, valued.filter((group) => group.side === side).map(field)),
    ),
  );
}
