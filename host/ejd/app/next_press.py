"""What the players have asked of the next press. It outlasts a restart; a press answers it as it stood."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ejd.app.history import with_words
from ejd.app.pairing import NOTHING, Pairing, checked, pairing_of, question_of
from ejd.errors import EjdError
from ejd.roll import StoredRoll
from ejd.rules.chart import Chart
from ejd.rules.questions import Question, Verdict, all_six

__all__ = ["Declaration", "NextPress"]


@dataclass(frozen=True)
class Declaration:
    """A question that the next live press answers, and uses up."""

    question: Question
    view: str | None = None  # the view that declared it; None for taps on the panel
    on_roll: Callable[[StoredRoll, Verdict], object] | None = None
    memo: Any = None  # what that view needs to declare it again after a restart


class NextPress:
    """`left` is what `keep` was last given, before the restart.

    `dropped` is called when the players' taps go without a press or another tap.
    """

    def __init__(
        self, keep: Callable[[object], object], left: dict[str, Any] | None, dropped: Callable[[], object]
    ) -> None:
        self.pairing = NOTHING
        self.declaration: Declaration | None = None
        self._keep, self._left, self._dropped = keep, left or {}, dropped
        self._tapped = False  # `pairing` is the players' own, and not the newcomer's example
        self._running: tuple[Pairing, Declaration | None] | None = None  # as they stood at the press
        self._asked_since = False  # since the last press began
        self._early = False  # what is asked now was asked while the last press ran
        self._half: tuple[int, Pairing] | None = None  # a roll, and the unfinished pairing it was pressed for

    @property
    def running(self) -> bool:
        return self._running is not None

    @property
    def being_answered(self) -> Declaration | None:
        return self._running[1] if self._running else None

    def left_by(self, view: str) -> Any:
        return self._left.get("memo") if self._left.get("view") == view else None

    def take_up(self, chart: Chart, otherwise: Pairing) -> None:
        """The taps that were left waiting, if they were on this chart and still fit it."""
        with suppress(EjdError):
            self._read(chart, self._left["pairing"] if self._left.get("chart") == chart.name else otherwise)
            self._tapped = self._left.get("chart") == chart.name

    def tap(self, chart: Chart, taps: object) -> None:
        self._read(chart, taps)
        self._tapped = self.pairing != NOTHING
        self._asked({"chart": chart.name, "pairing": self.pairing} if self._tapped else None)

    def declare(self, declaration: Declaration | None) -> None:
        self._drop_taps()
        self.pairing, self.declaration = NOTHING, declaration
        self._asked(declaration and {"view": declaration.view, "memo": declaration.memo})

    def follow(self, chart: Chart, is_another: bool) -> None:
        """Read the taps against a changed chart. A view's declaration has its own chart, and stays."""
        if self.declaration and self.declaration.view:
            return
        try:
            self._read(chart, NOTHING if is_another else self.pairing)
        except EjdError:  # a tapped bar is gone
            self._read(chart, NOTHING)
        if self.pairing == NOTHING:
            self._drop_taps()
            self._keep(None)

    def pressed(self) -> None:
        self._running, self._asked_since = (self.pairing, self.declaration), False

    def abandoned(self) -> None:
        """The press has brought no live roll, so what it was for waits for the next."""
        self._running = None

    def landed(self, roll: StoredRoll) -> Declaration | None:
        """What this roll answers. What was asked after its press stays for the next."""
        pairing, declaration = self._running or (self.pairing, self.declaration)
        self._early, self._running = self.running and self._asked_since, None
        if not self._early:
            self.pairing, self.declaration, self._tapped = NOTHING, None, False
            self._keep(None)
        self._half = (roll.id, pairing) if declaration is None and pairing != NOTHING else None
        return declaration

    def describe(self, chart: Chart, last_roll: int | None) -> dict[str, Any]:
        verdicts = all_six(self.declaration.question) if self.declaration else []
        waiting = self.declaration and {
            "view": self.declaration.view,
            "verdicts": list(map(with_words, verdicts)),
            "pairing": pairing_of(chart, verdicts[0]),
        }
        return {
            "pairing": self.pairing,
            "waiting": waiting,
            "rolling": self.running,
            "pressed": self.running and not self._asked_since,  # what is shown is what is being rolled
            "early": self._early,
            "half": self._half[1] if self._half and self._half[0] == last_roll else None,
        }

    def _read(self, chart: Chart, taps: object) -> None:
        pairing = checked(chart, taps)
        question = question_of(chart, pairing)
        self.pairing, self.declaration = pairing, Declaration(question) if question else None

    def _drop_taps(self) -> None:
        if self._tapped and (self._asked_since or not self.running):
            self._dropped()
        self._tapped = False

    def _asked(self, memo: object) -> None:
        self._asked_since, self._early = True, False
        self._keep(memo)
