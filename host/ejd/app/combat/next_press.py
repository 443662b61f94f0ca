"""The question that waits for a press, and the state of the press that will answer it.

A roll is judged against the question that was selected when the button went down.
If no page showed it then, it is a plain roll, and the question goes on waiting.
Taps stay selected. A roll uses up only a game's fight, a contest's strengths and the example.

    IDLE         -- the device reports a press -->            RUNNING
    RUNNING      -- its roll is stored -->                    IDLE
    RUNNING      -- the link is lost, or ejd is restarted --> INTERRUPTED
    INTERRUPTED  -- its roll is fetched -->                   IDLE
    INTERRUPTED  -- the device made no roll, or the players settle the question another way --> IDLE
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from ejd.app.combat.history import with_words
from ejd.app.combat.pairing import (
    NOTHING,
    Pairing,
    checked,
    is_begun,
    pairing_of,
    question_of,
    without_strengths,
)
from ejd.app.presence import COMBAT, GAME
from ejd.charts.model import Chart
from ejd.charts.questions import Question, Verdict, all_six
from ejd.core.errors import EjdError
from ejd.core.roll import StoredRoll
from ejd.link.press import Position, Press

__all__ = ["Declaration", "NextPress"]


@dataclass(frozen=True)
class Declaration:
    """A question that the next press answers."""

    question: Question
    view: str | None = None  # the view that declared it; None for taps on the panel
    on_roll: Callable[[StoredRoll, Verdict], object] | None = None
    memo: Any = None  # what that view needs to declare it again after a restart


class State(Enum):
    IDLE = auto()  # no press is waiting for its roll
    RUNNING = auto()  # the light is running
    INTERRUPTED = auto()  # the device reported a press, but its roll has not arrived


@dataclass
class _PendingPress:
    """A press whose roll has not arrived, with what was selected when the button went down."""

    press: Press
    pairing: Pairing
    declaration: Declaration | None
    is_still_selected: bool = True  # False once the players have selected something for a later press
    is_plain: bool = False  # no page showed the selection, so this press leaves it alone

    @property
    def is_for_a_game(self) -> bool:
        return bool(self.declaration and self.declaration.view)


class NextPress:
    """`save` stores the selection for after a restart, and `saved` is what it was last given.

    `dropped` is called when the players' taps are cancelled by something other than a press or a tap.
    """

    def __init__(
        self,
        save: Callable[[object], object],
        saved: dict[str, Any] | None,
        dropped: Callable[[], object],
        is_shown: Callable[[str], bool],
    ) -> None:
        self.pairing = NOTHING
        self.declaration: Declaration | None = None
        self._save, self._dropped = save, dropped
        self._is_shown = is_shown
        self._before_restart = dict(saved or {})
        self._press_before_restart = self._before_restart.pop("press", None)
        self._stored: dict[str, Any] | None = self._before_restart or None  # the selection, as `save` has it
        self._state = State.IDLE
        self._pending: _PendingPress | None = None  # None exactly when the state is IDLE
        self._overtaken: list[_PendingPress] = []  # a later press was reported before their rolls came
        self._is_example = False  # `pairing` is the first start's, and not the players' own
        self._is_judged = False  # the selection has had a roll, and is only kept for a repeat
        self._is_fresh = True  # the selection was made after the last roll landed
        self._half: tuple[int, Pairing] | None = None  # a roll, and the unfinished pairing it was pressed for

    @property
    def running(self) -> bool:
        return self._state is State.RUNNING

    @property
    def interrupted_press(self) -> Press | None:
        return self._pending.press if self._pending and self._state is State.INTERRUPTED else None

    @property
    def due(self) -> Declaration | None:
        """What the players are waiting to roll for."""
        return None if self._selection_is_hidden or self._is_judged else self.declaration

    @property
    def is_awaited(self) -> bool:
        """Whether the selected fight was pressed for, and its roll is still on the disconnected device."""
        return self._state is State.INTERRUPTED and self.selection_is_pressed and bool(self.declaration)

    @property
    def being_answered(self) -> Declaration | None:
        """What a roll that is on its way will answer. An interrupted press must not hold up a game."""
        on_their_way = (
            [*self._overtaken, self._pending] if self._pending and self.running else self._overtaken
        )
        return next((pending.declaration for pending in on_their_way if pending.declaration), None)

    # After a restart

    def saved_memo(self, view: str) -> Any:
        return self._before_restart.get("memo") if self._before_restart.get("view") == view else None

    def restore(self, chart: Chart, otherwise: Pairing) -> None:
        """Select the taps that were left waiting, if they were on this chart and still fit it."""
        was_on_this_chart = self._before_restart.get("chart") == chart.name
        with suppress(EjdError):
            self._read(chart, self._before_restart["pairing"] if was_on_this_chart else otherwise)
            self._is_example = not was_on_this_chart
        self._is_fresh = is_begun(self.pairing)  # A contest with no strengths must not hide the last verdict.

    def restore_press(self) -> None:
        """Wait again for the roll of a press from before the restart. Call it once the views have started."""
        saved_press, self._press_before_restart = self._press_before_restart, None
        if saved_press and self.declaration and self._stored == self._before_restart:
            side, position = saved_press
            self._pending = _PendingPress(Press(side, Position(*position)), self.pairing, self.declaration)
            self._state = State.INTERRUPTED

    # The players' selection

    def tap(self, chart: Chart, taps: object) -> None:
        self._read(chart, taps)
        self._selected(None if self.pairing == NOTHING else {"chart": chart.name, "pairing": self.pairing})

    def declare(self, declaration: Declaration | None) -> None:
        if self._has_new_taps:
            self._dropped()
        self.pairing, self.declaration = NOTHING, declaration
        self._selected({"view": declaration.view, "memo": declaration.memo} if declaration else None)

    def follow(self, chart: Chart, is_another: bool) -> None:
        """Read the taps against a changed chart. A view's declaration has its own chart, and stays."""
        if self.declaration and self.declaration.view:
            return
        had_new_taps = self._has_new_taps
        try:
            self._read(chart, NOTHING if is_another else self.pairing)
        except EjdError:  # a tapped bar is gone
            self._read(chart, NOTHING)
        if self.pairing == NOTHING:
            if had_new_taps:
                self._dropped()
            self._store(None)

    # The device's events

    def pressed(self, press: Press, outlasts_restart: bool) -> None:
        """`outlasts_restart`: the device will still have the roll if ejd stops before it lands."""
        earlier = self._pending
        if earlier and _has_rolled_between(earlier.press.position, press.position):
            self._overtaken.append(earlier)
            self._finish(earlier)
        self._state = State.RUNNING
        if self._selection_is_hidden:
            self._pending = _PendingPress(press, NOTHING, None, is_still_selected=False, is_plain=True)
            return
        self._pending = _PendingPress(press, self.pairing, self.declaration)
        if outlasts_restart and self._stored:
            self._save(self._stored | {"press": [press.side, list(press.position)]})

    def interrupt(self) -> bool:
        """The running light's roll has not arrived. Returns whether a question now waits for that roll."""
        assert self._pending is not None
        self._state = State.INTERRUPTED
        # Games may move on from here, and a late roll must not be applied to a later position.
        self._overtaken = [pending for pending in self._overtaken if not pending.is_for_a_game]
        if self._pending.is_for_a_game and not self._pending.is_still_selected:
            self._become_idle()
        return bool(self._pending and self._pending.declaration)

    def all_rolls_arrived(self, device: str) -> None:
        """A press of this device that is still without a roll made none, as when the power was cut."""
        self._overtaken = [pending for pending in self._overtaken if pending.press.position.device != device]
        if (press := self.interrupted_press) and press.position.device == device:
            self._become_idle()
            self._store(self._stored)

    def awaits(self, roll: StoredRoll) -> bool:
        """Whether this is the roll of a press that the device reported."""
        return any(pending and pending.press.made(roll) for pending in (*self._overtaken, self._pending))

    def landed(self, roll: StoredRoll) -> Declaration | None:
        """What this roll answers. A selection made after its press stays for the next one."""
        for overtaken in self._overtaken:
            if overtaken.press.made(roll):
                self._overtaken.remove(overtaken)
                return overtaken.declaration
        pending = self._pending
        if pending and (self.running or pending.is_still_selected or pending.press.made(roll)):
            pairing, declaration = pending.pairing, pending.declaration
            self._is_fresh = self._is_fresh and pending.is_plain
            self._finish(pending)
            self._become_idle()
        elif self._selection_is_hidden:
            pairing, declaration = NOTHING, None
        else:  # No press was reported for it: it was entered by hand, or the firmware is 0.1.
            pairing, declaration = self.pairing, self.declaration
            self._is_fresh = False
            self._selection_was_rolled_for()
        is_half_a_pairing = declaration is None and is_begun(pairing)
        self._half = (roll.id, pairing) if is_half_a_pairing else None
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
            "pressed": self.running and self.selection_is_pressed,
            "awaited": self.is_awaited,
            "fresh": self._is_fresh,
            "half": self._half[1] if self._half and self._half[0] == last_roll else None,
        }

    @property
    def _selection_is_hidden(self) -> bool:
        is_a_games_fight = bool(self.declaration and self.declaration.view)
        # Combat shows whatever waits for a press, a game's fight included.
        return not (self._is_shown(COMBAT) or (is_a_games_fight and self._is_shown(GAME)))

    @property
    def selection_is_pressed(self) -> bool:
        return self._pending is not None and self._pending.is_still_selected

    @property
    def _has_new_taps(self) -> bool:
        """Whether the players have tapped something that no press has been made for."""
        return self.pairing != NOTHING and not (
            self._is_example or self._is_judged or self.selection_is_pressed
        )

    def _become_idle(self) -> None:
        self._state, self._pending = State.IDLE, None

    def _finish(self, pending: _PendingPress) -> None:
        if pending.is_still_selected:
            self._selection_was_rolled_for()

    def _selection_was_rolled_for(self) -> None:
        if self._is_example or (self.declaration and self.declaration.view):
            self.pairing, self.declaration = NOTHING, None
        elif self.declaration and self.pairing.get("contest"):
            self.pairing, self.declaration = without_strengths(self.pairing), None
        self._is_judged = True
        has_taps = self._stored is not None and self.pairing != NOTHING
        self._store((self._stored or {}) | {"pairing": self.pairing} if has_taps else None)

    def _read(self, chart: Chart, taps: object) -> None:
        pairing = checked(chart, taps)
        question = question_of(chart, pairing)
        self.pairing, self.declaration = pairing, Declaration(question) if question else None

    def _selected(self, selection: dict[str, Any] | None) -> None:
        self._is_example, self._is_judged, self._is_fresh = False, False, True
        if self._pending:
            self._pending.is_still_selected = False
            if self._state is State.INTERRUPTED and self._pending.is_for_a_game:
                self._become_idle()  # The fight was cancelled or replaced.
        self._store(selection)

    def _store(self, selection: dict[str, Any] | None) -> None:
        self._stored = selection
        self._save(selection)


def _has_rolled_between(earlier: Position, later: Position) -> bool:
    return earlier.device == later.device and any(
        last > earlier.last_numbers.get(journal, 0) for journal, last in later.last_numbers.items()
    )
