"""Checks a scenario's fields, as they come from its file or the editor. docs/ohama-map.md has the format."""

from collections.abc import Mapping

from ejd.core.fields import Field
from ejd.core.messages import Words, msg
from ejd.games.ohama.map.scenario import DECK, EFFECTS, FAR, Box, Card, Leader, Point, Scenario
from ejd.games.ohama.map.settings import SETTINGS
from ejd.games.ohama.rules.terms import CITIES, SIDES

__all__ = ["LIMITS", "read_scenario"]

LIMITS = {"name": 40, "text": 400, "strength": 99, "amount": 9, "items": 60, "place": 3000}
_TOP = ("format", "game", "title", "title_ja", "invented", "roads", "rules", "recruits", "scenery")
_MOST_ROADS = 180
_LONGEST_LIST = 180


def read_scenario(fields: object) -> Scenario:
    top = Field(fields).table((*_TOP, "boxes", "leaders", "cards"))
    boxes, scenery = _boxes(top["boxes"].table()), top["scenery"].table(("waters", "hills"))
    scenario = Scenario(
        title=_name(top, "title", 2 * LIMITS["name"]),
        invented=top["invented"].flag(),
        boxes=boxes,
        roads=_roads(top["roads"], boxes),
        leaders=_leaders(top["leaders"], boxes),
        mix={side: _mix(top["recruits"].table(SIDES)[side]) for side in SIDES},
        cards=_cards(top["cards"]),
        rules=_rules(top["rules"].table(SETTINGS)),
        waters=tuple(
            tuple(_point(at) for at in shore.items(_LONGEST_LIST))
            for shore in scenery["waters"].items(_LONGEST_LIST)
        ),
        hills=tuple(_point(at) for at in scenery["hills"].items(_LONGEST_LIST)),
    )
    for key, marches in scenario.distances["wakyo"].items():
        if marches == FAR:
            raise top["boxes"][key].sentence_error(
                msg("No roads lead from Wakyo to {box}. Add one."), box=boxes[key].name
            )
    if not scenario.recruiting:
        raise top["boxes"].sentence_error(msg("There is no recruiting box. Mark at least one."))
    return scenario


def _boxes(table: Field) -> dict[str, Box]:
    if len(table.value) > LIMITS["items"]:
        raise table.sentence_error(msg("A map has at most {most} boxes."), most=LIMITS["items"])
    boxes: dict[str, Box] = {}
    for key in table.value:
        box = table[key].table(("name", "name_ja", "at", "recruiting", "holder"))
        holder = None if box["holder"].value is None else box["holder"].choice(SIDES)
        read = Box(_name(box), _point(box["at"]), box["recruiting"].flag(), holder)
        if any(other.at == read.at for other in boxes.values()):
            raise box["at"].sentence_error(msg("{box} lies on top of another box. Move it."), box=read.name)
        boxes[key] = read
    for key, city in CITIES.items():
        if key not in boxes:
            raise table.sentence_error(msg("The map needs {city}, as boxes.{needed}."), city=city, needed=key)
    return boxes


def _roads(listed: Field, boxes: Mapping[str, Box]) -> tuple[tuple[str, str], ...]:
    roads: dict[frozenset[str], tuple[str, str]] = {}
    for road in listed.items(_MOST_ROADS):
        ends = [end.choice(boxes) for end in road.items(_LONGEST_LIST)]
        if len(ends) != 2 or ends[0] == ends[1]:
            raise road.error(msg("must join two different boxes."))
        roads[frozenset(ends)] = (ends[0], ends[1])
    return tuple(roads.values())


def _leaders(listed: Field, boxes: Mapping[str, Box]) -> tuple[Leader, ...]:
    leaders: list[Leader] = []
    for item in listed.items(_LONGEST_LIST):
        entry = item.table(("name", "name_ja", "side", "box", "strength", "prince"))
        name = _name(entry)
        if missing := [entry[key] for key in ("box", "strength") if entry[key].value is None]:
            raise missing[0].sentence_error(
                msg("{leader} needs a starting box and a strength, which may be 0."), leader=name
            )
        side, box = entry["side"].choice(SIDES), entry["box"].choice(boxes)
        leader = Leader(
            name, side, box, entry["strength"].number(0, LIMITS["strength"]), entry["prince"].flag()
        )
        if boxes[box].holder not in (side, None) or any(it.box == box and it.side != side for it in leaders):
            raise entry["box"].sentence_error(
                msg("{leader} starts in {box}, which is the enemy's. Choose another box."),
                leader=leader.name,
                box=boxes[box].name,
            )
        leaders.append(leader)
    if len(leaders) > LIMITS["items"]:
        raise listed.sentence_error(msg("There are at most {most} leaders."), most=LIMITS["items"])
    for side, name in SIDES.items():
        if sum(leader.prince for leader in leaders if leader.side == side) != 1:
            raise listed.sentence_error(msg("{side} needs exactly one leader who is the prince."), side=name)
    return tuple(leaders)


def _mix(listed: Field) -> tuple[int, ...]:
    if not 1 <= len(listed.items(_LONGEST_LIST)) <= LIMITS["items"]:
        raise listed.sentence_error(
            msg("List the strength of each of {side}'s recruits. There can be 1 to {most} recruits."),
            side=SIDES[str(listed.where[-1])],
            most=LIMITS["items"],
        )
    return tuple(unit.number(0, LIMITS["strength"]) for unit in listed.items(_LONGEST_LIST))


def _cards(listed: Field) -> tuple[Card, ...]:
    cards: list[Card] = []
    for item in listed.items(_LONGEST_LIST):
        entry = item.table(("name", "name_ja", "effect", "amount", "copies", "text", "text_ja"))
        effect, amount = (
            entry["effect"].choice(EFFECTS),
            entry["amount"].otherwise(1).number(1, LIMITS["amount"]),
        )
        card = Card(_name(entry), effect, amount, _words(entry, "text", LIMITS["text"]))
        if effect == "ruling" and not card.text:
            raise entry["text"].sentence_error(
                msg("The players carry out “{card}”, so it needs its text."), card=card.name
            )
        cards += [card] * entry["copies"].otherwise(1).number(1, DECK)
    if len(cards) != DECK:
        raise listed.sentence_error(
            msg("The deck needs {deck} cards, but has {count}. Add or remove some."),
            deck=DECK,
            count=len(cards),
        )
    return tuple(cards)


def _rules(table: Field) -> dict[str, str]:
    if "first" not in table.value:
        raise table["first"].sentence_error(
            msg("Set who acts first (rules.first). Check your rule sheet."),
            cause=msg("Choose who acts first. Check your rule sheet."),
        )
    return {key: table[key].choice(SETTINGS[key].choices) for key in table.value}


def _point(field: Field) -> Point:
    items = field.items(_LONGEST_LIST)
    if len(items) != 2:
        raise field.error(msg("must be [across, down]."))
    across, down = (item.number(-LIMITS["place"], LIMITS["place"]) for item in items)
    return across, down


def _words(table: Field, key: str, longest: int) -> Words | None:
    """Either language stands in for the other."""
    english, japanese = table[key].text(longest), table[f"{key}_ja"].text(longest)
    return Words(english or japanese, japanese or english) if english or japanese else None


def _name(table: Field, key: str = "name", longest: int = LIMITS["name"]) -> Words:
    if not (name := _words(table, key, longest)):
        raise table[key].error(msg("is empty. Give it a name."))
    return name
