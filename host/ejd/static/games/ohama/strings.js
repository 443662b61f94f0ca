// The labels of Ohama's keeper.

import { translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";

export const strings = {
  nobody: msg("nobody"),
  holds: msg("Who holds {city}"),
  end: msg("End of the game"),
  first: msg("acts first"),

  chits: msg("This turn's actions"),
  unrevealed: msg("not revealed yet"),
  "chit.march": msg("March"),
  "chit.recruit": msg("Recruit"),
  "chit.card": msg("Card"),
  "chit.card-march": msg("Card: march"),
  "chit.card-recruit": msg("Card: recruit"),
  "card.unused": msg("Card ready"),
  "card.locked": msg("Card needs Wakyo"),
  "card.spare": msg("Card: give up only"),
  "card.played": msg("Card played"),
  "card.given-up": msg("Card given up"),
  "card.blocked": msg("Card not allowed"),
  allowed: msg("allowed"),
  void: msg("The rules do not allow this action"),
  allow: msg("Allow it anyway"),
  plot: msg("Plot three actions each, then tap each as it is revealed. {side} acts first."),
  remaining: msg("Still to reveal: {sides}"),
  whoWon: msg("No turns are left. Who has won?"),
  allRevealed: msg("All revealed. Finish any combat, then go on."),
  attacks: msg("Attacks…"),
  leaderLost: msg("Leader lost"),

  combat: msg("{side} attacks"),
  attacker: msg("attacker"),
  defender: msg("defender"),
  strengths: msg("Strengths of {side}'s units"),
  "strengths.example": msg("each unit"),
  "strengths.bad": msg("Type whole numbers from 0 to 99, with a space or + between them."),
  "strengths.help": msg("Enter each unit's strength as it is turned over."),
  elsewhere: msg("The other screen has just recorded: {line}"),
  erase: msg("Remove the last unit"),
  outcome: msg("Outcome"),
  byTheRules: msg("By the rules"),
  record: msg("Record the combat"),

  rules: msg("Rules"),

  "setUp.ask": msg("Lay out the board, and choose who acts first."),
  "setUp.ready": msg("When the board is ready, go on to turn 1."),
  checklist: msg("The set-up and the deal"),
  whoFirst: msg("Who acts first?"),
  "whoFirst.help": msg("Check your rule sheet."),
  openPoints: msg("Rules that you can change"),
  assuming: msg("Default: {choice}"),
  goTo: msg("Turn"),
  extra: msg("Add an extra action"),
};

export const t = translator(strings);
