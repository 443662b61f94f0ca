"""A grid of hexes. A hex is a small number, and a set of hexes is an integer with those bits set.

Hexes are numbered so that each direction is a fixed step. One shift then moves a whole set, which is what
lets the opponent try thousands of moves a turn in a browser.
"""

from collections.abc import Iterable, Iterator

__all__ = ["LAYOUTS", "Grid", "Hex", "Hexes", "each", "set_of", "shifted"]

Hex = int
Hexes = int
LAYOUTS = ("rows", "columns")  # which lie in straight lines; every second line is offset by half a hex
_LINE_SPACING = 3**0.5 / 2
_MARGIN = 6  # unused numbers after each line, so that a shift cannot wrap round the edge


class Grid:
    def __init__(self, columns: int, rows: int, layout: str) -> None:
        self.columns, self.rows, self.layout = columns, rows, layout
        self._line = line = 2 * (columns if layout == "rows" else rows) + _MARGIN
        steps = (1 - line, 2, line + 1, line - 1, -2, -line - 1)
        hours = (1, 3, 5, 7, 9, 11) if layout == "rows" else (8, 6, 4, 2, 12, 10)
        self.steps = dict(zip(steps, hours, strict=True))  # each step's direction, as a clock hour
        self.labels = {
            self.at(column, row): f"{column + 1:02}{row + 1:02}"
            for column in range(columns)
            for row in range(rows)
        }
        self.labelled = {label: place for place, label in self.labels.items()}
        self.adjacent = {place: set_of(place + step for step in steps) for place in self.labels}
        self.in_arrow_range = {place: set_of(place + 2 * step for step in steps) for place in self.labels}

    def at(self, column: int, row: int) -> Hex:
        line, along = (row, column) if self.layout == "rows" else (column, row)
        return (line + 3) * self._line + 2 * along + line % 2

    def position(self, place: Hex) -> complex:
        """Its centre on a plane in which neighbours are 1 apart."""
        line, half_hexes = divmod(place, self._line)
        return complex(half_hexes / 2, line * _LINE_SPACING)

    def distance(self, one: Hex, other: Hex) -> float:
        return abs(self.position(one) - self.position(other))

    def around(self, hexes: Hexes) -> Hexes:
        """Every hex that is next to one of these."""
        found = 0
        for step in self.steps:
            found |= shifted(hexes, step)
        return found


def set_of(places: Iterable[Hex]) -> Hexes:
    hexes = 0
    for place in places:
        hexes |= 1 << place
    return hexes


def each(hexes: Hexes) -> Iterator[Hex]:
    while hexes:
        place = hexes.bit_length() - 1
        hexes ^= 1 << place
        yield place


def shifted(hexes: Hexes, step: int) -> Hexes:
    return hexes << step if step > 0 else hexes >> -step
