"""A game's steps as an immutable linked list, so that adding or undoing one takes constant time.

A step is "standing" if it has not been undone.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, overload

from ejd.games.engine.log import Line
from ejd.games.engine.position import Position

__all__ = ["Step", "Steps"]


@dataclass(frozen=True)
class Step:
    event: dict[str, Any]  # as it is stored
    lines: list[Line]
    position: Position  # after it
    roll: int | None = None
    undone: bool = False
    reveals: bool = False  # it revealed a secret, which an undo cannot hide again

    @property
    def follows(self) -> bool:
        """Whether it was made together with the step before, and so is undone with it."""
        return bool(self.event.get("follows"))

    @property
    def is_roll_by_hand(self) -> bool:
        return self.event["type"] == "roll" and bool(self.event.get("by_hand"))


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class _Link:
    step: Step
    before: "_Link | None"
    built_on: "_Link | None"  # the last standing step when this one was added
    depth: int  # the number of standing steps, up to and including this one


class Steps(Sequence[Step]):
    """Every step, oldest first, the undone ones included. It never changes."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self._newest: _Link | None = None
        self._top: _Link | None = None
        self._length = 0
        for step in steps:
            longer = self.plus(step)
            self._newest, self._length = longer._newest, longer._length
            self._top = self._top if step.undone else longer._top

    @property
    def last_standing(self) -> Step | None:
        return self._top.step if self._top else None

    @property
    def standing_count(self) -> int:
        return self._top.depth if self._top else 0

    def plus(self, step: Step) -> "Steps":
        link = _Link(step, self._newest, self._top, self.standing_count + 1)
        return self._with(link, link, self._length + 1)

    def with_last_undone(self) -> "Steps":
        """With the last standing step undone."""
        return self._with(self._newest, self._top.built_on if self._top else None, self._length)

    def __reversed__(self) -> Iterator[Step]:
        link, standing = self._newest, self._top
        while link:
            if link is standing:
                standing = link.built_on
                yield link.step
            else:
                yield replace(link.step, undone=True)
            link = link.before

    def __iter__(self) -> Iterator[Step]:
        return reversed([*reversed(self)])

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Step, ...]: ...
    def __getitem__(self, index: int | slice) -> Step | tuple[Step, ...]:
        if isinstance(index, slice):
            return tuple(self)[index]
        return next(islice(reversed(self), self._length - 1 - range(self._length)[index], None))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __repr__(self) -> str:
        return f"Steps({tuple(self)!r})"

    @staticmethod
    def _with(newest: _Link | None, top: _Link | None, length: int) -> "Steps":
        steps = Steps()
        steps._newest, steps._top, steps._length = newest, top, length
        return steps
