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
  figures: msg("The figures"),
  face: msg("face {face}: {count}"),

  "trial.title": msg("A trial of both buttons"),
  "trial.again": msg("Another trial"),
  "trial.help": msg(
    "The animation is switched off, so each press lands at once. Press one button, then the other, as fast as you like. The rolls are logged as usual.",
  ),
  "trial.byHand": msg(
    "Press one button of your own device, then the other, and tap the lamp that lit each time.",
  ),
  "trial.start": msg("{n} presses each, about {minutes} min"),
  "trial.paused": msg("The trial is paused"),
  "trial.resume": msg("Go on"),
  "trial.stop": msg("Stop here"),
  "trial.undo": msg("Take back"),
  "trial.early": msg("Stopping early does not spoil the answers."),
  "trial.unplugged": msg(
    "Presses made while the device is unplugged are logged, but do not count in the trial.",
  ),
  "trial.over": msg("The trial is over"),
  "trial.earlier": msg("The trial before"),

  "file.title": msg("Anyone’s rolls of any six-sided die"),
  "file.help": msg(
    "Drop a file here, or paste or type the rolls: a list, a sheet, a log or six counts. Nothing is stored.",
  ),
  "file.text": msg("Rolls or counts"),
  "file.judge": msg("Judge these"),
  "file.choose": msg("Choose a file"),
  "file.which": msg("Suggested readings:"),
  "file.tapColumn": msg("Tap each column that holds the rolls."),
  "file.tapNumber": msg("Tap the number that is the roll."),
  "file.column": msg("Column {n}"),
  "file.report": msg("Show the report"),
  "file.otherwise": msg("Read it another way"),
});
