// The labels of Dan-no-ura on the map. Other keys are looked up in the keeper's labels.

import { msg } from "../../lib/messages.js";
import { borrowing } from "../dan-no-ura/strings.js";

export const FORCES = /** @type {const} */ (["heike", "genji"]);
export const SEATS = /** @type {const} */ ({ heike: "left", genji: "right" });
export const ENEMY = /** @type {const} */ ({ heike: "genji", genji: "heike" });

export const strings = {
  "play.heike": msg("Play the Heike"),
  "play.genji": msg("Play the Genji"),
  "play.both": msg("Play both sides"),
  board: msg(
    "The map. Arrow keys move the cursor and Enter chooses. S chooses the next ship, and T points at its next target.",
  ),
  keys: msg(
    "Keys on the map: arrows and Enter; S for the next ship, T for its targets; + and − zoom. A or L is PUSH.",
  ),
  invented: msg("invented"),
  cost: msg("costs {cost}"),
  odds: msg("{wins} lamps win, {losses} lose"),
  tally: msg("{afloat} afloat · {points} pt"),
  crossed: msg("{count} over the line"),

  "ask.setUp": msg("Tap a ship to sail. Until then, leaders may change formations."),
  "ask.wait": msg("Tap a leader to change his formation, or go on to turn 1."),
  "ask.move": msg("Tap a ship, then a hex."),
  "ask.attack": msg("Tap a ringed ship, then its target."),
  "ask.none": msg("No ship has anything left to do."),
  "ask.hex": msg("Tap a hex. Its number is the cost."),
  "ask.arrows": msg("Tap a target. It shows the chance of a hit."),
  "ask.melee": msg("Tap a target. It shows the lamps that win : lose."),
  "ask.place": msg("Tap the hex in which to put it."),
  facts: msg("Bars {white} / {yellow} · {points} pt"),
  nextShip: msg("Next ship ({count})"),
  swap: msg("⇄ {name}"),
  "swap.long": msg("Change formations with {name}"),
  computer: msg("The computer's turn"),
  "press.computer": msg("Roll for the computer"),
  hurry: msg("Faster"),

  chart: msg("Bars and points"),
  settings: msg("What no source settles"),
  settle: msg("This is the rule"),
  ship: msg("Ship"),
  rested: msg("Let it act again"),
  place: msg("Put it in another hex"),

  review: msg("Step through the game"),
  "review.back": msg("One step back"),
  "review.on": msg("One step on"),

  "maps.intro": msg("The real map is unpublished. If you own the game, trace your board from a photo."),
  "sign..": msg("Sea"),
  "sign.#": msg("Land"),
  "sign.,": msg("Coast"),
  "sign.<": msg("Beyond the line"),
  "sign.x": msg("Off the board"),
  "sign.h": msg("Heike"),
  "sign.H": msg("Heike leader"),
  "sign.A": msg("Antoku"),
  "sign.g": msg("Genji"),
  "sign.G": msg("Genji leader"),
  "trace.board": msg("The map being traced. Arrow keys move the cursor, and Enter paints."),
  "trace.1": msg("1 Line up"),
  "trace.2": msg("2 Paint"),
  "trace.3": msg("3 Ships"),
  "trace.steps": msg("Steps"),
  "trace.photo": msg("Choose a photo of the board"),
  "trace.noPhoto": msg("Remove the photo"),
  "trace.private": msg("The photo stays in this browser. It is no part of the map."),
  "trace.badPhoto": msg("That file is no picture that this browser can show. Use a JPEG or PNG."),
  "trace.largePhoto": msg("That photo is over 30 MB or 65 megapixels. Use a smaller copy."),
  "trace.lineUp": msg(
    "Count the board's hexes, then drag the four gold handles until the grid lies on them.",
  ),
  "trace.corner": msg("Corner {number}. Arrow keys move it."),
  "trace.layout": msg("Hexes lie in straight"),
  "trace.rows": msg("Rows"),
  "trace.columns": msg("Columns", "map grid"),
  "trace.across": msg("Hexes across"),
  "trace.down": msg("Hexes down"),
  "trace.size": msg("A map has 2 to {largest} hexes each way."),
  "trace.brush": msg("Brush"),
  "trace.paint": msg("Tap or drag to paint. Two fingers, or the wheel, move the view."),
  "trace.pan": msg("Move the view"),
  "trace.tide": msg("The tide on turns 1 and 2"),
  "trace.hour": msg("Towards {hour} o'clock"),
  "trace.everywhere": msg("This tide everywhere"),
  "trace.count": msg("{side}: {ships} of {size} ships, {heads} of {formations} leaders"),
  "trace.undo": msg("↶ Undo stroke"),
  "trace.title": msg("The map's name"),
  "trace.untitled": msg("My board"),
  "trace.ships": msg(
    "Copy the bars from your panel and the points from your rule sheet. If Antoku is one of the three leaders, empty one leader's name, and paint no hex for him.",
  ),
  "trace.name": msg("Name"),
  "trace.white": msg("White"),
  "trace.yellow": msg("Yellow"),
  "trace.points": msg("Points"),
  "trace.assumed": msg("Not known: {rule}"),
  "trace.save": msg("Save the map"),
  "trace.saved": msg("The map is saved, and the next game starts on it."),
  "trace.discard": msg("Discard"),
  "trace.sure": msg("Discard all that is not saved?"),
};

export const t = borrowing(strings);
