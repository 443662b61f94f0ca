"""Runs long tasks that are written as generators.

A task does no I/O. It yields each step that it needs done, and is sent the result. The terminal runs the
steps without pause, and the page a few at each tick, so both share one implementation.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

__all__ = ["Ticks", "run_steps", "run_steps_in_ticks", "run_to_end"]

Step = TypeVar("Step")
Result = TypeVar("Result")
Ticks = Generator[None, None, Result]  # yields whenever it must wait


def run_to_end(ticks: Ticks[Result]) -> Result:
    """For the terminal, which can block until the result is ready."""
    return run_steps(ticks, lambda _: None)


def run_steps(work: Generator[Step, Any, Result], do: Callable[[Step], object]) -> Result:
    """Run `work` to its end, calling `do` for each step. An exception from `do` is thrown into `work`."""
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


def run_steps_in_ticks(work: Generator[Step, Any, Result], do: Callable[[Step], Ticks[Any]]) -> Ticks[Result]:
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
