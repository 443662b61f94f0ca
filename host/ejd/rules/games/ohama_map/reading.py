"""Checks a scenario's fields, as they come from its file or the editor. docs/ohama-map.md has the format."""

from collections.abc import Collection, Mapping
from typing import Any

from ejd.rules.games.event import one_line
from ejd.rules.games.ohama.terms import CITIES, SIDES
from ejd.rules.games.ohama_map.scenario import DECK, EFFECTS, FAR, Box, Card, Leader, Point, Scenario
from ejd.rules.games.ohama_map.settings import SETTINGS
from ejd.rules.games.refereed import MapError
from ejd.words import Words

__all__ = ["LIMITS", "read_scenario"]

LIMITS = {"name": 40, "text": 400, "strength": 99, "amount": 9, "items": 60, "place": 3000}
_TOP = ("format", "game", "title", "title_ja", "invented", "roads", "rules", "recruits", "scenery")


class _Field:
    """A value, and the way to it."""

    def __init__(self, value: Any, *where: str | int) -> None:
        self.value, self.where = value, where

    def __getitem__(self, key: str) -> "_Field":
        return _Field(self.value.get(key), *self.where, key)

    def fault(self, english: str, japanese: str, **values: object) -> MapError:
        key = ".".join(str(step + 1) if isinstance(step, int) else step for step in self.where)
        return MapError(Words(english, japanese).fill(key=key, **values), *self.where)

    def table(self, known: Collection[str] | None = None) -> "_Field":
        if self.value is None:
            return _Field({}, *self.where)
        if not isinstance(self.value, Mapping):
            raise self.fault(
                "{key} must be a table of keys and values.", "{key} はキーと値の表にしてください。"
            )
        for key in self.value:
            if known is not None and key not in known:
                raise self[key].fault(
                    "{key} is not known. The keys here are: {known}.",
                    "{key} は使えません。ここで使えるキー：{known}。",
                    known=", ".join(known),
                )
        return self

    def items(self) -> list["_Field"]:
        most = LIMITS["items"] * 3
        if not isinstance(self.value, list | None) or len(self.value or ()) > most:
            raise self.fault(
                "{key} must be a list of at most {most}.",
                "{key} は{most}個までのリストにしてください。",
                most=most,
            )
        return [_Field(item, *self.where, index) for index, item in enumerate(self.value or ())]

    def number(self, lowest: int, highest: int, default: int | None = None) -> int:
        value = default if self.value is None else self.value
        if type(value) is not int or not lowest <= value <= highest:
            raise self.fault(
                "{key} must be a whole number from {lowest} to {highest}.",
                "{key} は {lowest} から {highest} の整数にしてください。",
                lowest=lowest,
                highest=highest,
            )
        return value

    def flag(self) -> bool:
        if not isinstance(self.value, bool | None):
            raise self.fault("{key} must be true or false.", "{key} は true か false にしてください。")
        return bool(self.value)

    def choice(self, choices: Collection[str]) -> str:
        if not isinstance(self.value, str) or self.value not in choices:
            raise self.fault(
                "{key} must be one of: {known}.",
                "{key} は次のどれかにしてください：{known}。",
                known=", ".join(choices),
            )
        return self.value

    def point(self) -> Point:
        if len(self.items()) != 2:
            raise self.fault("{key} must be [across, down].", "{key} は [横, 縦] の形にしてください。")
        across, down = (item.number(-LIMITS["place"], LIMITS["place"]) for item in self.items())
        return across, down

    def text(self, longest: int) -> str:
        if not isinstance(self.value, str | None) or len(self.value or "") > longest:
            raise self.fault(
                "{key} must be text of at most {longest} characters.",
                "{key} は{longest}文字までの文字列にしてください。",
                longest=longest,
            )
        return one_line(self.value or "")

    def words(self, key: str, longest: int) -> Words | None:
        """Either language stands in for the other."""
        english, japanese = self[key].text(longest), self[f"{key}_ja"].text(longest)
        return Words(english or japanese, japanese or english) if english or japanese else None

    def name(self, key: str = "name", longest: int = LIMITS["name"]) -> Words:
        if not (name := self.words(key, longest)):
            raise self[key].fault("{key} is empty. Give it a name.", "{key} が空です。名前を入れてください。")
        return name


def read_scenario(fields: object) -> Scenario:
    top = _Field(fields).table((*_TOP, "boxes", "leaders", "cards"))
    boxes, scenery = _boxes(top["boxes"].table()), top["scenery"].table(("waters", "hills"))
    scenario = Scenario(
        title=top.name("title", 2 * LIMITS["name"]),
        invented=top["invented"].flag(),
        boxes=boxes,
        roads=_roads(top["roads"], boxes),
        leaders=_leaders(top["leaders"], boxes),
        mix={side: _mix(top["recruits"].table(SIDES)[side]) for side in SIDES},
        cards=_cards(top["cards"]),
        rules=_rules(top["rules"].table(SETTINGS)),
        waters=tuple(tuple(at.point() for at in shore.items()) for shore in scenery["waters"].items()),
        hills=tuple(at.point() for at in scenery["hills"].items()),
    )
    for key, marches in scenario.distances["wakyo"].items():
        if marches == FAR:
            raise top["boxes"][key].fault(
                "No roads lead from Wakyo to {box}. Add one.",
                "倭京から{box}へ行ける道がありません。道を追加してください。",
                box=boxes[key].name,
            )
    if not scenario.recruiting:
        raise top["boxes"].fault(
            "There is no recruiting box. Mark at least one.",
            "増援マスがありません。1つ以上指定してください。",
        )
    return scenario


def _boxes(table: _Field) -> dict[str, Box]:
    if len(table.value) > LIMITS["items"]:
        raise table.fault("A map has at most {most} boxes.", "マスは{most}個までです。", most=LIMITS["items"])
    boxes: dict[str, Box] = {}
    for key in table.value:
        box = table[key].table(("name", "name_ja", "at", "recruiting", "holder"))
        holder = None if box["holder"].value is None else box["holder"].choice(SIDES)
        read = Box(box.name(), box["at"].point(), box["recruiting"].flag(), holder)
        if any(other.at == read.at for other in boxes.values()):
            raise box["at"].fault(
                "{box} lies on top of another box. Move it.",
                "{box}が別のマスと重なっています。動かしてください。",
                box=read.name,
            )
        boxes[key] = read
    for key, city in CITIES.items():
        if key not in boxes:
            raise table.fault(
                "The map needs {city}, as boxes.{needed}.",
                "{city}のマス（boxes.{needed}）が必要です。",
                city=city,
                needed=key,
            )
    return boxes


def _roads(listed: _Field, boxes: Mapping[str, Box]) -> tuple[tuple[str, str], ...]:
    roads: dict[frozenset[str], tuple[str, str]] = {}
    for road in listed.items():
        ends = [end.choice(boxes) for end in road.items()]
        if len(ends) != 2 or ends[0] == ends[1]:
            raise road.fault("{key} must join two different boxes.", "{key} は別々の2マスを結んでください。")
        roads[frozenset(ends)] = (ends[0], ends[1])
    return tuple(roads.values())


def _leaders(listed: _Field, boxes: Mapping[str, Box]) -> tuple[Leader, ...]:
    leaders: list[Leader] = []
    for item in listed.items():
        entry = item.table(("name", "name_ja", "side", "box", "strength", "prince"))
        if entry["box"].value is None or entry["strength"].value is None:
            raise entry.fault(
                "{leader} needs a starting box and a strength, which may be 0.",
                "{leader}の初期位置と戦力（0 も可）を入力してください。",
                leader=entry.name(),
            )
        side, box = entry["side"].choice(SIDES), entry["box"].choice(boxes)
        leader = Leader(
            entry.name(), side, box, entry["strength"].number(0, LIMITS["strength"]), entry["prince"].flag()
        )
        if boxes[box].holder not in (side, None) or any(it.box == box and it.side != side for it in leaders):
            raise entry["box"].fault(
                "{leader} starts in {box}, which is the enemy's. Choose another box.",
                "{leader}の初期位置の{box}は敵のマスです。別のマスを選んでください。",
                leader=leader.name,
                box=boxes[box].name,
            )
        leaders.append(leader)
    if len(leaders) > LIMITS["items"]:
        raise listed.fault(
            "There are at most {most} leaders.", "指揮官は{most}人までです。", most=LIMITS["items"]
        )
    for side, name in SIDES.items():
        if sum(leader.prince for leader in leaders if leader.side == side) != 1:
            raise listed.fault(
                "{side} needs exactly one leader who is the prince.",
                "{side}には、皇子の指揮官がちょうど1人必要です。",
                side=name,
            )
    return tuple(leaders)


def _mix(listed: _Field) -> tuple[int, ...]:
    if not 1 <= len(listed.items()) <= LIMITS["items"]:
        raise listed.fault(
            "List the strength of each of {side}'s recruits: from 1 to {most} of them.",
            "{side}の増援部隊の戦力を、1個から{most}個まで並べてください。",
            side=SIDES[str(listed.where[-1])],
            most=LIMITS["items"],
        )
    return tuple(unit.number(0, LIMITS["strength"]) for unit in listed.items())


def _cards(listed: _Field) -> tuple[Card, ...]:
    cards: list[Card] = []
    for item in listed.items():
        entry = item.table(("name", "name_ja", "effect", "amount", "copies", "text", "text_ja"))
        effect, amount = entry["effect"].choice(EFFECTS), entry["amount"].number(1, LIMITS["amount"], 1)
        card = Card(entry.name(), effect, amount, entry.words("text", LIMITS["text"]))
        if effect == "ruling" and not card.text:
            raise entry["text"].fault(
                "The players carry out “{card}”, so it needs its text.",
                "「{card}」はプレイヤーが処理する札なので、本文が必要です。",
                card=card.name,
            )
        cards += [card] * entry["copies"].number(1, DECK, 1)
    if len(cards) != DECK:
        raise listed.fault(
            "The game has {deck} cards, and this has {count}. Add or remove some.",
            "札は{deck}枚ですが、{count}枚あります。枚数を合わせてください。",
            deck=DECK,
            count=len(cards),
        )
    return tuple(cards)


def _rules(table: _Field) -> dict[str, str]:
    if "first" not in table.value:
        raise table["first"].fault(
            "Say who acts first (rules.first). No source does, so look in the rule book.",
            "先手（rules.first）を指定してください。資料にないため、説明書でご確認ください。",
        )
    return {key: table[key].choice(SETTINGS[key].choices) for key in table.value}
