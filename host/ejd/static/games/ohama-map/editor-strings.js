// The labels of the scenario editor.

import { translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";

export const strings = {
  intro: msg(
    "The published map, counters and cards are not included. If you own the game, enter them here once.",
  ),
  heading: msg("An Ohama scenario"),
  title: msg("Title", "of a scenario"),
  name: msg("Name"),
  text: msg("Card text"),
  english: msg("{field} (English)"),
  japanese: msg("{field} (Japanese)"),
  either: msg("One language is enough."),
  invented: msg("Invented, not copied from the published game"),
  save: msg("Save"),
  saved: msg("Saved. The next game starts on it."),
  discard: msg("Discard changes"),
  back: msg("← Maps"),
  remove: msg("Remove"),

  tool: msg("What a tap does"),
  boxes: msg("Boxes"),
  roads: msg("Roads"),
  "boxes.help": msg(
    "Tap an empty spot to add a box, or a box to edit it. To move a box, drag it or use the arrow keys.",
  ),
  "roads.help": msg("Tap two boxes to join them, or to remove their road."),
  addBox: msg("Add a box"),
  recruiting: msg("Recruiting box"),
  holder: msg("Held at the start by"),
  noScenery: msg("Remove the lake and hills"),

  leaders: msg("Leaders"),
  side: msg("Side"),
  box: msg("Starts at"),
  strength: msg("Strength"),
  prince: msg("The prince: losing him loses the game"),
  addLeader: msg("Add a leader"),
  mix: msg("The recruits"),
  "mix.of": msg("{side}: each counter's strength ({count})"),
  cards: msg("Cards: {count} of {deck}"),
  effect: msg("Effect"),
  amount: msg("How many"),
  copies: msg("Copies"),
  addCard: msg("Add a card"),
  choose: msg("Choose…"),
};

export const t = translator(strings);
