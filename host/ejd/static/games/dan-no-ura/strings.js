// @ts-nocheck
// The words of Dan-no-ura's view.

import { latest } from "../../lib/api.js";
import { translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";
import shared from "../../lib/strings.js";

export const strings = {
  turn: msg("Turn {turn}"),
  phases: msg("{side} phases"),
  move: msg("Move"),
  arrows: msg("Arrows"),
  melee: msg("Melee"),
  "phase.move": msg("{side} move"),
  "phase.arrows": msg("{side} arrows"),
  "phase.melee": msg("{side} melee"),

  "tide.heike": msg("Tide with the Heike"),
  "tide.genji": msg("Tide with the Genji"),
  "tide.null": msg("Slack tide"),
  "tide.short.heike": msg("Heike tide"),
  "tide.short.genji": msg("Genji tide"),
  "tide.short.null": msg("slack"),
  "costs.running": msg("One hex costs {with} with the tide, {across} across it, {against} against it"),
  "costs.slack": msg("One hex costs {slack} in any direction"),
  allowances: msg("A ship has {healthy} to spend, or {damaged} if damaged"),
  "through.add": msg("Add a ship over the western line ({count} of 2)"),

  damagedOnes: msg("Damaged"),
  "count.healthy": msg("{count} healthy"),
  "count.damaged": msg("{count} damaged"),
  barLength: msg("bar {bar}"),

  "how.move": msg("Move the ships on your board."),
  "how.marking": msg("Move the ships on your board, and tap each one here."),
  "how.arrows": msg("Tap the archer and the target, then press PUSH."),
  "how.melee": msg("Tap the two units, then press PUSH."),
  second: msg("Now tap the {side} unit"),
  which: msg("Arrows or melee?"),
  versus: msg(" against "),
  overtaken: msg("The game has moved on, so your selected units were cleared."),
  clear: msg("Clear", "Dan-no-ura"),
  again: msg("Same again", "Dan-no-ura"),
  stray: msg("Nobody is harmed"),
  "stray.help": msg("No fight was chosen for this roll. Tap two units, then use the roll or press PUSH again."),
  useSpare: msg("Use the {face} rolled"),
  "bar.once": msg("Check your printed panel. You are asked only once."),
  "bar.white": msg("{name}: how many columns does the white bar cover?"),
  "bar.yellow": msg("{name}: how many columns does the yellow bar cover?"),
  "bar.columns": msg("Columns", "length of a bar"),

  rules: msg("This phase's rules"),
  "rule.zones": msg("Entering an enemy's zone of control, the six hexes round it, ends the move."),
  "rule.leaving": msg("To leave one, first step to a hex outside every enemy zone."),
  "rule.yoshitsune": msg("Yoshitsune ignores zones of control."),
  "rule.stacking": msg("No stacking: one unit to a hex."),
  "rule.coast": msg("Coast hexes: the rules do not say whether ships may enter. Agree before you play."),
  "rule.fire": msg("The target is two hexes away in a straight line, with no unit between."),
  "rule.hits": msg("A hit damages a healthy unit and eliminates a damaged one. The archer is never hurt."),
  "rule.adjacent": msg("The enemy must be adjacent."),
  "rule.loser": msg("The loser is eliminated, even if it attacked. A lamp under both bars is a draw."),
  "rule.attacks": msg("Check your rule sheet for how often a unit may attack. This page sets no limit."),
  victory: msg("Victory"),
  "rule.genjiWin": msg(
    "Genji: destroy Emperor Antoku, get two ships over the western line, or win on points.",
  ),
  "rule.heikeWin": msg("Heike: wipe out the Genji, or win on points."),
  "rule.points": msg("Units destroyed give points, and the higher total wins. This page counts them after turn 5: check your rule sheet."),

  "setUp.ask": msg("Lay out the fleets, and choose Antoku's row of the panel. The rest can wait."),
  "setUp.ready": msg("When the fleets are laid out, go on to turn 1. The Heike move first."),
  onBoard: msg("On the board"),
  "rule.formations": msg(
    "16 Heike and 18 Genji, each side in three formations, with a leader of your choice at the head of each.",
  ),
  "rule.white": msg("White side up is healthy; yellow is damaged."),
  antoku: msg("Which row does Emperor Antoku use?"),
  "antoku.help": msg("Check your printed panel. Your answer is remembered."),
  "antoku.harmed": msg("That row has losses. Correct them under Overrule first."),
  "bars.missing": msg("Your chart lacks some bars or names. You are asked for a bar when a fight needs it."),
  "bars.copy": msg("Copy the panel now"),
  marks: msg("Mark who has moved, shot and fought"),
  "marks.help": msg("Tap a unit once it has moved. Units that fight are marked for you."),

  points: msg("Points for each unit destroyed"),
  "points.later": msg("Copy them from your rule sheet, now or when they are needed."),
  pointsFor: msg("Points for {name}"),
  count: msg("Count points"),
  "count.ask": msg(
    "Copy the missing points from your rule sheet. They are remembered.",
  ),
  scores: msg("{side} score"),
  noneDestroyed: msg("No enemy destroyed."),

  assumedRules: msg("Assumed rules"),
  "assumedRules.help": msg("Check these against your rule sheet. To change a rule of combat, edit this game's chart."),
  forces: msg("Forces"),
  fewer: msg("one fewer {condition}"),
  more: msg("one more {condition}"),
  goTo: msg("Turn and phase"),
};

/** A translator of these words, the keeper's, and those that the game's state brings from the rules. */
export function borrowing(own) {
  return (key, values = {}) => {
    const table = [own, strings, latest.game?.state?.words ?? {}, shared].find((words) => key in words);
    return translator(table)(key, values);
  };
}

export const t = borrowing({});
