"""Checks a map's fields, and makes a Scenario of them. The format is in docs/dan-no-ura-map.md."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, Self

from ejd.core.fields import Field, FieldError, one_line
from ejd.core.messages import Words
from ejd.games.dan_no_ura.map import errors
from ejd.games.dan_no_ura.map.hexes import LAYOUTS, Grid, Hex
from ejd.games.dan_no_ura.map.scenario import (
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
from ejd.games.dan_no_ura.map.settings import SETTINGS
from ejd.games.dan_no_ura.rules.fleets import ANTOKU, MOST_POINTS, SIZES
from ejd.games.dan_no_ura.rules.sequence import FORCES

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


class _MapField(Field):
    UNKNOWN_KEY = errors.UNKNOWN_KEY
    NOT_TEXT = errors.NOT_TEXT
    NOT_A_NUMBER = errors.NOT_A_NUMBER

    def __getitem__(self, key: str) -> Self:
        """A null from the editor is a wrong value, not a missing one: the file could not hold it."""
        field = super().__getitem__(key)
        return field.required() if key in self.value else field

    def quote(self, choice: object) -> str:
        return f'"{choice}"'


def read_scenario(fields: object) -> Scenario:
    top = _MapField(fields).table(_KEYS)
    title = _name(top, "title")
    top["source"].text(_LONGEST_SOURCE)
    invented = top["invented"].flag()
    grid, signs, tide = read_water(top.value)
    if LINE not in signs.values():
        raise top["board"].sentence_error(errors.NO_LINE, cause=errors.PAINT_THE_LINE)
    rules = top["rules"].table(SETTINGS)
    settled = {rule: rules[rule].choice(SETTINGS[rule]) for rule in rules.value}
    kinds = _kinds(top["ships"].table())
    ships, leaders = _fleets(signs, kinds)
    ground = {place: sign if sign in _GROUNDS else SEA for place, sign in signs.items()}
    return Scenario(title, invented, grid, ground, tide, kinds, ships, leaders, settled)


def read_water(fields: Mapping[str, Any]) -> tuple[Grid, dict[Hex, str], dict[Hex, int]]:
    """The grid, the sign that is drawn in each hex, and the tide wherever there is water."""
    top = _MapField(fields)
    rows = ["".join(line.split()) for line in _rows(top["board"])]
    usual = max(map(len, rows), key=[len(row) for row in rows].count)
    if not 0 < usual <= LARGEST:
        raise top["board"].error(errors.NOT_ROWS, largest=LARGEST)
    grid = Grid(usual, len(rows), top["grid"].otherwise(LAYOUTS[0]).choice(LAYOUTS))
    signs = {}
    for row, drawn in enumerate(rows):
        _check_length("board", row, len(drawn), grid)
        for column, sign in enumerate(drawn):
            if sign not in _SIGNS:
                words = errors.UNKNOWN_SIGN.fill(sign=one_line(sign), row=row + 1, signs=" ".join(_SIGNS))
                raise FieldError(words, "board", row)
            signs[grid.at(column, row)] = sign
    return grid, signs, _tide(top, grid, [place for place, sign in signs.items() if sign not in (LAND, OFF)])


def _name(table: Field, key: str) -> Words:
    if not (english := table[key].text(_LONGEST_NAME)):
        raise table[key].error(errors.NOT_TEXT, longest=_LONGEST_NAME)
    return Words(english, table[f"{key}_ja"].text(_LONGEST_NAME) or english)


def _rows(field: Field) -> list[str]:
    rows = field.value
    is_texts = isinstance(rows, list) and all(isinstance(row, str) for row in rows)
    if not is_texts or not 0 < len(rows) <= LARGEST:
        raise field.error(errors.NOT_ROWS, largest=LARGEST)
    return [unicodedata.normalize("NFKC", row) for row in rows]


def _check_length(key: str, row: int, found: int, grid: Grid) -> None:
    if found != grid.columns:
        raise FieldError(errors.RAGGED.fill(key=key, row=row + 1, found=found, wanted=grid.columns), key, row)


def _tide(top: Field, grid: Grid, wet: list[Hex]) -> dict[Hex, int]:
    if not isinstance(top["tide"].value, list):
        return dict.fromkeys(wet, top["tide"].number(1, 12))
    rows = [line.split() for line in _rows(top["tide"])]
    if len(rows) != grid.rows:
        raise top["tide"].sentence_error(errors.TIDE_ROWS, found=len(rows), wanted=grid.rows)
    tide, needed, hours = {}, set(wet), {str(hour): hour for hour in range(1, 13)}
    for row, drawn in enumerate(rows):
        _check_length("tide", row, len(drawn), grid)
        for column, hour in enumerate(drawn):
            if (place := grid.at(column, row)) in needed:
                if hour not in hours:
                    raise FieldError(
                        errors.NO_TIDE.fill(hex=grid.labels[place]), "tide", row, cause=errors.PAINT_THE_TIDE
                    )
                tide[place] = hours[hour]
    return tide


def _kinds(ships: Field) -> dict[str, Kind]:
    kinds = {}
    for key in {**ships.value, **_NEEDED}:
        if key not in ships.value:
            raise ships[key].sentence_error(errors.NO_SHIP, cause=errors.UNNAMED_SHIP, key=key)
        if not re.fullmatch(r"[\w-]{1,40}", key) or re.fullmatch(r"(heike|genji)-\d+", key):
            raise ships[key].error(errors.BAD_KEY)
        row = ships[key].table(_SHIP_KEYS)
        side = row["side"].otherwise(_NEEDED.get(key)).choice([_NEEDED[key]] if key in _NEEDED else SIZES)
        name, bars = _name(row, "name"), [row[colour].number(1, 5) for colour in ("white", "yellow")]
        # Antoku's loss ends the game, so he needs no value.
        points = 0 if key == ANTOKU and "points" not in row.value else row["points"].number(0, MOST_POINTS)
        kinds[key] = Kind(side, name, bars[0], bars[1], points)
    return kinds


def _fleets(signs: Mapping[Hex, str], kinds: Mapping[str, Kind]) -> tuple[tuple[Ship, ...], frozenset[str]]:
    def marked(sign: str) -> list[Hex]:
        return [place for place, drawn in signs.items() if drawn == sign]

    own_hexes = marked(_EMPEROR)  # no source says whether he is one of the three leaders
    if len(own_hexes) > 1:
        raise FieldError(errors.TWO_EMPERORS, "board", cause=errors.TWO_EMPEROR_HEXES)
    ships, leaders = [Ship(ANTOKU, ANTOKU, "heike", place) for place in own_hexes], []
    for side, size in SIZES.items():
        heads, ordinary = marked(_HEAD[side]), marked(_ORDINARY[side])
        named = [key for key, kind in kinds.items() if kind.side == side and key != side]
        named = [key for key in named if not (own_hexes and key == ANTOKU)]
        if len(heads) != FORMATIONS:
            words = errors.HEADS.fill(side=FORCES[side], found=len(heads), sign=_HEAD[side])
            cause = errors.LEADER_HEXES.fill(side=FORCES[side], found=len(heads))
            raise FieldError(words, "board", cause=cause)
        if len(named) != FORMATIONS:
            words = errors.LEADERS.fill(side=FORCES[side], found=len(named), keys=", ".join(named)[:200])
            cause = errors.LEADER_ROWS.fill(side=FORCES[side], found=len(named))
            raise FieldError(words, "ships", cause=cause)
        ships += [Ship(key, key, side, place) for key, place in zip(named, heads, strict=True)]
        ships += [Ship(f"{side}-{number}", side, side, place) for number, place in enumerate(ordinary, 1)]
        if (found := sum(ship.side == side for ship in ships)) != size:
            raise FieldError(errors.FLEET.fill(side=FORCES[side], found=found, wanted=size), "board")
        leaders += named
    return tuple(ships), frozenset(leaders)
