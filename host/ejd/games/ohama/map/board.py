"""The pieces, where they stand, and who holds each box."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ejd.games.ohama.map.scenario import Scenario

__all__ = ["Board", "Force", "Piece", "casualties", "face_down", "is_led", "set_up", "total", "turned_up"]


class Piece(NamedTuple):
    id: int  # a leader's index in the scenario; recruits follow in order, so an id reveals no strength
    side: str
    rank: str  # "prince", "commander" or "unit"
    strength: int | None  # None in a view, while it is untried
    tried: bool = True


Force = tuple[Piece, ...]


class Board(NamedTuple):
    stacks: Mapping[str, Force]  # none is empty, and each is of one side
    holders: Mapping[str, str | None]

    def pieces(self) -> Iterator[tuple[str, Piece]]:
        return ((box, piece) for box, stack in self.stacks.items() for piece in stack)

    def occupier(self, box: str) -> str | None:
        stack = self.stacks.get(box)
        return stack[0].side if stack else None

    def adding(self, box: str, force: Force) -> "Board":
        if not force:
            return self
        stack = tuple(sorted((*self.stacks.get(box, ()), *force)))
        return Board({**self.stacks, box: stack}, {**self.holders, box: force[0].side})

    def removing(self, box: str, force: Iterable[Piece], rules: Mapping[str, str]) -> "Board":
        gone = {piece.id for piece in force}
        if left := tuple(piece for piece in self.stacks[box] if piece.id not in gone):
            return Board({**self.stacks, box: left}, self.holders)
        stacks = {key: stack for key, stack in self.stacks.items() if key != box}
        return Board(stacks, self.holders if rules["holding"] == "stays" else {**self.holders, box: None})


def set_up(scenario: Scenario) -> Board:
    board = Board({}, {key: box.holder for key, box in scenario.boxes.items()})
    for number, leader in enumerate(scenario.leaders):
        piece = Piece(number, leader.side, "prince" if leader.prince else "commander", leader.strength)
        board = board.adding(leader.box, (piece,))
    return board


def is_led(force: Force) -> bool:
    return any(piece.rank != "unit" for piece in force)


def total(force: Force) -> int:
    return sum(piece.strength or 0 for piece in force)


def turned_up(force: Force) -> Force:
    return tuple(piece if piece.tried else piece._replace(tried=True) for piece in force)


def face_down(force: Force) -> Force:
    return tuple(
        piece if piece.tried else Piece(piece.id, piece.side, "unit", None, False) for piece in force
    )


def casualties(force: Force, losses: int, rules: Mapping[str, str]) -> Force:
    """Units first, then commanders, and the prince last."""
    sign = 1 if rules["losses"] == "weakest" else -1
    exposed = [piece for piece in force if piece.rank == "unit" or rules["leaders"] == "fall"]
    exposed.sort(
        key=lambda piece: (piece.rank == "prince", piece.rank != "unit", sign * (piece.strength or 0))
    )
    return tuple(exposed[:losses])
