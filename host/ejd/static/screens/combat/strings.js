// @ts-nocheck
// The words of the table view.

import { translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";

export const strings = {
  melee: msg("Melee"),
  arrows: msg("Arrows"),
  shoots: msg("{force} arrows"),
  kind: msg("Kind of attack"),

  next: msg("Next press"),
  ready: msg("Press PUSH"),
  "ready.hand": msg("Tap the lamp that you rolled"),
  "ready.unplugged": msg("Connect the device to roll"),
  awaited: msg("Already rolled: reconnect the device"),
  "awaited.hand": msg("Already rolled: reconnect, or tap the lit lamp"),
  "ready.help": msg("Or first tap one bar of each side, for the odds and a verdict."),
  "ready.tables": msg("Or first tap a table, to log the roll with it."),
  "ready.contest": msg("Or first tap each side’s strength, for the odds and a verdict."),
  "second.strength": msg("Now tap the strength of {force}"),
  "strength.help": msg("Tap once for each piece: they add up."),
  colon: msg(": "),
  "next.half": msg("only one side is chosen"),
  half: msg("Only one side was chosen"),
  second: msg("Now tap a bar of the {force}"),
  clear: msg("Clear", "the highlighted fight"),
  copy: msg("Copy", "to the clipboard"),
  copied: msg("Copied"),
  "copy.refused": msg("The browser did not allow copying. Select and copy this: {text}"),
  correct: msg("Change who fought"),
  attach: msg("Choose who fought"),
  readYourPanel: msg("Read the result on your printed panel."),
  noBar: msg("no bar"),
  only: msg("{unit} (white)"),
  onlyDamaged: msg("{unit} (yellow)"),
  "covered.title": msg("Bars over lamp {face}"),

  amending: msg("Correcting a past roll of {face}"),
  "amending.ended": msg("There is a new roll, so your correction was not saved."),
  "amending.help": msg("Tap the bars, strengths or table that this roll was for."),
  "amending.dropped": msg("The chart was changed, so your correction was not saved."),
  save: msg("Save"),
  cancel: msg("Cancel"),
  detach: msg("Remove the fight", "removing a pairing"),

  history: msg("Rolls"),
  "history.empty": msg("No rolls yet."),
  older: msg("Earlier rolls"),
  unpaired: msg("No fight chosen"),
  "side.left": msg("left button"),
  "side.right": msg("right button"),
  "side.either": msg("shared button"),
  "side.host": msg("rolled from the computer"),
  fetched: msg("fetched later"),
  virtual: msg("virtual"),
  hand: msg("by hand"),
  "hand.left": msg("left side"),
  "hand.right": msg("right side"),
  "assumed.footnote": msg("Rests on an assumed rule"),
  attached: msg("fight chosen after the roll"),
  corrected: msg("corrected"),
  was: msg("was: {before}"),

  "invite.title": msg("Have the printed panel?"),
  "invite.text": msg("This chart has only some of its values. Copying the rest takes a minute or two."),
  "invite.start": msg("Copy my panel"),
  "invite.practice": msg("Use a practice chart"),
  "invite.later": msg("Later"),

  edit: msg("Edit chart"),
  print: msg("Print card"),
};

export const t = translator(strings);
