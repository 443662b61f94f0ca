"""Checks a map's fields, and makes a Scenario of them. The format is told in docs/dan-no-ura-map.md."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from ejd.rules.games.dan_no_ura.fleets import ANTOKU, MOST_POINTS, SIZES
from ejd.rules.games.dan_no_ura.sequence import FORCES
from ejd.rules.games.dan_no_ura_map import faults
from ejd.rules.games.dan_no_ura_map.hexes import LAYOUTS, Grid, Hex
from ejd.rules.games.dan_no_ura_map.scenario import (
    COAST,
    LAND,
    LINE,
    OFF,
    SEA,
    YOSHITSUNE,
    Kind,
    Scenario,
    Ship,
)
from ejd.rules.games.dan_no_ura_map.settings import SETTINGS
from ejd.rules.games.event import one_line
from ejd.rules.games.refereed import MapError
from ejd.words import Words

__all__ = ["FORMATIONS", "LARGEST", "read_scenario", "read_water"]

FORMATIONS = 3
LARGEST = 60  # hexes, either way
_LONGEST_NAME, _LONGEST_SOURCE = 60, 2000
_ORDINARY, _HEAD, _EMPEROR = {"heike": "h", "genji": "g"}, {"heike": "H", "genji": "G"}, "A"
_GROUNDS = (SEA, LAND, COAST, LINE, OFF)
_SIGNS = (*_GROUNDS, *_ORDINARY.values(), *_HEAD.values(), _EMPEROR)
_KEYS = (
    "format",
    "game",
    "title",
    "title_ja",
    "invented",
    "source",
    "grid",
    "board",
    "tide",
    "rules",
    "ships",
)
_SHIP_KEYS = ("side", "name", "name_ja", "white", "yellow", "points")
_NEEDED = {"heike": "heike", "genji": "genji", ANTOKU: "heike", YOSHITSUNE: "genji"}


class _Table:
    def __init__(self, values: object, allowed: Collection[str] | None, *where: str) -> None:
        if not isinstance(values, Mapping):
            raise MapError(faults.NOT_A_TABLE.fill(key=".".join(where)), *where)
        self.values, self._where = values, where
        for key in values:
            if allowed is not None and key not in allowed:
                raise self.fault(key, faults.UNKNOWN_KEY, keys=", ".join(allowed))

    def fault(self, key: str, words: Words, **values: object) -> MapError:
        return MapError(words.fill(key=".".join((*self._where, key))[:80], **values), *self._where, key)

    def text(self, key: str, longest: int, default: str | None = None) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str) or len(value) > longest or not (one_line(value) or default is not None):
            raise self.fault(key, faults.NOT_TEXT, longest=longest)
        return one_line(value) or default or ""

    def words(self, key: str) -> Words:
        english = self.text(key, _LONGEST_NAME)
        return Words(english, self.text(f"{key}_ja", _LONGEST_NAME, english))

    def number(self, key: str, lowest: int, highest: int) -> int:
        value = self.values.get(key)
        if type(value) is not int or not lowest <= value <= highest:
            raise self.fault(key, faults.NOT_A_NUMBER, lowest=lowest, highest=highest)
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str) or value not in choices:
            raise self.fault(key, faults.NOT_A_CHOICE, choices=", ".join(f'"{one}"' for one in choices))
        return value

    def lines(self, key: str) -> list[str]:
        value = self.values.get(key)
        if not isinstance(value, list) or not 0 < len(value) <= LARGEST:
            raise self.fault(key, faults.NOT_ROWS, largest=LARGEST)
        if not all(isinstance(line, str) for line in value):
            raise self.fault(key, faults.NOT_ROWS, largest=LARGEST)
        return [unicodedata.normalize("NFKC", line) for line in value]


def read_scenario(fields: object) -> Scenario:
    top = _Table(fields, _KEYS)
    title = top.words("title")
    top.text("source", _LONGEST_SOURCE, "")
    if type(invented := top.values.get("invented", False)) is not bool:
        raise top.fault("invented", faults.NOT_A_CHOICE, choices="true, false")
    grid, signs, tide = read_water(top.values)
    if LINE not in signs.values():
        raise top.fault("board", faults.NO_LINE)
    rules = _Table(top.values.get("rules", {}), SETTINGS, "rules")
    settled = {rule: rules.choice(rule, SETTINGS[rule]) for rule in rules.values}
    kinds = _kinds(_Table(top.values.get("ships", {}), None, "ships"))
    ships, leaders = _fleets(signs, kinds)
    ground = {place: sign if sign in _GROUNDS else SEA for place, sign in signs.items()}
    return Scenario(title, invented, grid, ground, tide, kinds, ships, leaders, settled)


def read_water(fields: Mapping[str, Any]) -> tuple[Grid, dict[Hex, str], dict[Hex, int]]:
    """The grid, the sign that is drawn in each hex, and the tide wherever there is water."""
    top = _Table(fields, None)
    rows = ["".join(line.split()) for line in top.lines("board")]
    usual = max(map(len, rows), key=[len(row) for row in rows].count)
    if not 0 < usual <= LARGEST:
        raise top.fault("board", faults.NOT_ROWS, largest=LARGEST)
    grid = Grid(usual, len(rows), top.choice("grid", LAYOUTS, LAYOUTS[0]))
    signs = {}
    for row, drawn in enumerate(rows):
        _check_length("board", row, len(drawn), grid)
        for column, sign in enumerate(drawn):
            if sign not in _SIGNS:
                words = faults.UNKNOWN_SIGN.fill(sign=one_line(sign), row=row + 1, signs=" ".join(_SIGNS))
                raise MapError(words, "board", row)
            signs[grid.at(column, row)] = sign
    return grid, signs, _tide(top, grid, [place for place, sign in signs.items() if sign not in (LAND, OFF)])


def _check_length(key: str, row: int, found: int, grid: Grid) -> None:
    if found != grid.columns:
        raise MapError(faults.RAGGED.fill(key=key, row=row + 1, found=found, wanted=grid.columns), key, row)


def _tide(top: _Table, grid: Grid, wet: list[Hex]) -> dict[Hex, int]:
    if not isinstance(top.values.get("tide"), list):
        return dict.fromkeys(wet, top.number("tide", 1, 12))
    rows = [line.split() for line in top.lines("tide")]
    if len(rows) != grid.rows:
        raise top.fault("tide", faults.TIDE_ROWS, found=len(rows), wanted=grid.rows)
    tide, needed, hours = {}, set(wet), {str(hour): hour for hour in range(1, 13)}
    for row, drawn in enumerate(rows):
        _check_length("tide", row, len(drawn), grid)
        for column, hour in enumerate(drawn):
            if (place := grid.at(column, row)) in needed:
                if hour not in hours:
                    raise MapError(faults.NO_TIDE.fill(hex=grid.labels[place]), "tide", row)
                tide[place] = hours[hour]
    return tide


def _kinds(ships: _Table) -> dict[str, Kind]:
    kinds = {}
    for key in {**ships.values, **_NEEDED}:
        if key not in ships.values:
            raise ships.fault(key, faults.NO_SHIP)
        if not re.fullmatch(r"[\w-]{1,40}", key) or re.fullmatch(r"(heike|genji)-\d+", key):
            raise ships.fault(key, faults.BAD_KEY)
        row = _Table(ships.values[key], _SHIP_KEYS, "ships", key)
        side = row.choice("side", [_NEEDED[key]] if key in _NEEDED else SIZES, _NEEDED.get(key))
        name, bars = row.words("name"), [row.number(colour, 1, 5) for colour in ("white", "yellow")]
        # Antoku's loss ends the game, so he needs no value.
        points = 0 if key == ANTOKU and "points" not in row.values else row.number("points", 0, MOST_POINTS)
        kinds[key] = Kind(side, name, bars[0], bars[1], points)
    return kinds


def _fleets(signs: Mapping[Hex, str], kinds: Mapping[str, Kind]) -> tuple[tuple[Ship, ...], frozenset[str]]:
    def marked(sign: str) -> list[Hex]:
        return [place for place, drawn in signs.items() if drawn == sign]

    apart = marked(_EMPEROR)  # no source says whether he is one of the three leaders
    if len(apart) > 1:
        raise MapError(faults.TWO_EMPERORS, "board")
    ships, leaders = [Ship(ANTOKU, ANTOKU, "heike", place) for place in apart], []
    for side, size in SIZES.items():
        heads, ordinary = marked(_HEAD[side]), marked(_ORDINARY[side])
        named = [key for key, kind in kinds.items() if kind.side == side and key != side]
        named = [key for key in named if not (apart and key == ANTOKU)]
        if len(heads) != FORMATIONS:
            raise MapError(faults.HEADS.fill(side=FORCES[side], found=len(heads), sign=_HEAD[side]), "board")
        if len(named) != FORMATIONS:
            words = faults.LEADERS.fill(side=FORCES[side], found=len(named), keys=", ".join(named)[:200])
            raise MapError(words, "ships")
        ships += [Ship(key, key, side, place) for key, place in zip(named, heads, strict=True)]
        ships += [Ship(f"{side}-{number}", side, side, place) for number, place in enumerate(ordinary, 1)]
        if (found := sum(ship.side == side for ship in ships)) != size:
            raise MapError(faults.FLEET.fill(side=FORCES[side], found=found, wanted=size), "board")
        leaders += named
    return tuple(ships), frozenset(leaders)
