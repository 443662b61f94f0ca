"""Rolls that may be judged together: one device, and one way of rolling it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from ejd.charts.contest import winners
from ejd.charts.model import FACES, SIDES, Chart, Unit
from ejd.charts.questions import Attack
from ejd.core.roll import HAND
from ejd.fairness.evidence import Scores

Source = Literal["buttons", "virtual", "host", "file", "hand"]

_SCORES = {"left": 1, "right": -1, None: 0}


@dataclass
class RollSet:
    source: Source
    device: str | None = None
    faces: bytearray = field(default_factory=bytearray)  # in the order rolled
    by_side: dict[str, list[int]] = field(default_factory=lambda: {side: [0] * 6 for side in SIDES})
    tallied: list[int] = field(default_factory=lambda: [0] * 6)  # rolls known only as six counts
    attacks: Counter[tuple[Scores, int]] = field(default_factory=Counter)
    charts: set[str] = field(default_factory=set)
    contradicted: int = 0  # rolls left out because their count and draw give another face
    first_contradicted: tuple[str, object] | None = None  # its journal and number

    @property
    def counts(self) -> list[int]:
        return [self.faces.count(face) + self.tallied[face - 1] for face in FACES]

    def add(self, face: int, side: str = "") -> None:
        self.faces.append(face)
        if counts := self.by_side.get(side):
            counts[face - 1] += 1

    def leave_out(self, journal: str, number: object) -> None:
        """A roll whose face contradicts its count and draw. Nothing tells which of them was changed."""
        self.contradicted += 1
        self.first_contradicted = self.first_contradicted or (journal, number)

    def add_verdict(self, face: int, verdict: Mapping[str, Any]) -> None:
        """Count the roll as a fight if its verdict is an attack's or a contest's."""
        if verdict.get("question") == "attack":
            bars, rules = verdict["bars"], verdict["rules"]
            self.attacks[
                _scores(int(bars["left"]), int(bars["right"]), verdict["arrows"], rules["arrows"]), face
            ] += 1
            self.charts.add(str(verdict["chart"]))
        elif verdict.get("question") == "contest":
            self.attacks[tuple(_SCORES[winner] for winner in winners(verdict)), face] += 1
            self.charts.add(str(verdict["chart"]))


class RollSets:
    """The sets, in the order of their first rolls."""

    def __init__(self) -> None:
        self._sets: dict[tuple[Source, str | None], RollSet] = {}

    def of(self, device: str | None, kind: str, side: str) -> RollSet:
        """The set that a roll belongs in. `kind` is its device's; no device means someone's own file."""
        source: Source = "virtual" if kind == "virtual" else "buttons" if device else "file"
        key: tuple[Source, str | None] = ("host" if side == "host" else source, device)
        if HAND in (kind, device):
            key = ("hand", None)
        if key not in self._sets:
            self._sets[key] = RollSet(*key)
        return self._sets[key]

    def all(self) -> list[RollSet]:
        return list(self._sets.values())


@lru_cache(maxsize=1024)
def _scores(left_bar: int, right_bar: int, arrows: Any, arrows_rule: str) -> Scores:
    """From the bars stored with the verdict, so that editing a chart does not change past luck."""
    fight = Attack(
        Chart("", "", settled={"arrows": arrows_rule}),
        Unit("left", "left", "", white=left_bar),
        Unit("right", "right", "", white=right_bar),
        arrows=arrows,
    )
    return tuple((right != "unharmed") - (left != "unharmed") for left, right in map(fight.result, FACES))
