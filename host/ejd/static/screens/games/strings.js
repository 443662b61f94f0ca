// @ts-nocheck
// The words that every game's view shares.

import { translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";

export const strings = {
  intro: msg("Just to roll, you need no game: use the Roll screen."),
  start: msg("New game"),
  kept: msg("Your games"),
  "kept.all": msg("Show all {count}"),
  onTable: msg("current"),
  numbered: msg("Game {number} · "),
  resume: msg("Resume"),
  open: msg("Open"),
  versus: msg(" against "),
  noView: msg("This game's screen could not be loaded. Reload the page."),

  turns: msg("Turns"),
  undo: msg("Undo"),
  story: msg("The game so far, newest first"),
  report: msg("Report"),
  "report.copy": msg("Copy", "to the clipboard"),
  "report.copied": msg("Copied"),
  "report.notCopied": msg("The browser did not allow copying. Save the report as a file instead."),
  "report.save": msg("Save as a file"),
  all: msg("All games"),
  another: msg("Another game"),

  note: msg("Note"),
  "note.help": msg("The note is added to the report, at this point in the game."),
  "note.add": msg("Add the note"),

  rulings: msg("Overrule"),
  "rulings.help": msg("Correct anything here, to match your board or your own ruling. Each change is recorded."),
  assumedRules: msg("These rules are assumed until you choose. Check them against your rule sheet."),
  endNow: msg("End the game now"),
  playOn: msg("Play on"),
  players: msg("Players' names (optional)"),
  playedBy: msg("Who plays {side}"),

  "chart.edit": msg("Edit this game's chart"),
};

export const t = translator(strings);
