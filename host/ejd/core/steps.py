"""Long work with no I/O: a generator yields each step that it needs done, and is sent the outcome.

The terminal does the steps one after another, and the page a little at each tick, so both run the same work.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

__all__ = ["Ticks", "carry_out", "carry_out_in_ticks", "run_to_end"]

Step = TypeVar("Step")
Result = TypeVar("Result")
Ticks = Generator[None, None, Result]  # yields whenever it must wait


def run_to_end(ticks: Ticks[Result]) -> Result:
    """For the terminal, which can block until the result is ready."""
    return carry_out(ticks, lambda _: None)


def carry_out(work: Generator[Step, Any, Result], do: Callable[[Step], object]) -> Result:
    """What `do` raises is raised inside the work."""
    resume: Callable[[Any], Step] = work.send
    outcome: object = None
    while True:
        try:
            step = resume(outcome)
        except StopIteration as end:
            result: Result = end.value
            return result
        try:
            resume, outcome = work.send, do(step)
        except Exception as error:
            resume, outcome = work.throw, error


def carry_out_in_ticks(work: Generator[Step, Any, Result], do: Callable[[Step], Ticks[Any]]) -> Ticks[Result]:
    resume: Callable[[Any], Step] = work.send
    outcome: object = None
    while True:
        try:
            step = resume(outcome)
        except StopIteration as end:
            result: Result = end.value
            return result
        try:
            resume, outcome = work.send, (yield from do(step))
        except Exception as error:
            resume, outcome = work.throw, error
