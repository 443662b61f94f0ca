// The fairness view's labels. What a report says comes from the application.

import { translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";

export const t = translator({
  scope: msg("Which rolls"),
  all: msg("All rolls", "fairness filter"),
  evening: msg("Last evening"),
  trial: msg("Trial"),
  file: msg("A file"),
  loading: msg("Counting the rolls…"),
  offer: msg("Run a trial"),
  figures: msg("Detailed figures"),
  face: msg("face {face}: {count}"),

  "trial.title": msg("A trial of both buttons"),
  "trial.again": msg("Another trial"),
  "trial.help": msg(
    "The animation is off, so each press gives a result at once. Press one button, then the other, as fast as you like. The rolls are logged as usual.",
  ),
  "trial.byHand": msg(
    "Press one button of your own device, then the other, and tap the lamp that lit each time.",
  ),
  "trial.start": msg("{n} presses each, about {minutes} min"),
  "trial.paused": msg("The trial is paused"),
  "trial.resume": msg("Continue"),
  "trial.stop": msg("Stop here"),
  "trial.undo": msg("Undo last roll"),
  "trial.early": msg("The results are still valid if you stop early."),
  "trial.unplugged": msg(
    "Presses made while the device is unplugged are logged, but do not count in the trial.",
  ),
  "trial.over": msg("The trial is over"),
  "trial.earlier": msg("Previous trial"),

  "file.title": msg("Test the rolls of any six-sided die"),
  "file.help": msg(
    "Drop a file here, or paste or type the rolls: a list, a spreadsheet, a log, or the count of each face. Nothing is stored.",
  ),
  "file.text": msg("Rolls or counts"),
  "file.judge": msg("Test these rolls"),
  "file.choose": msg("Choose a file"),
  "file.which": msg("Ways to read this file:"),
  "file.tapColumn": msg("Tap each column that holds the rolls."),
  "file.tapNumber": msg("Tap the number that is the roll."),
  "file.column": msg("Column {n}"),
  "file.report": msg("Show the report"),
  "file.otherwise": msg("Read it another way"),
});
