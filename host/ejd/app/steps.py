"""A step is a request that changes something. It is made once, and only on what its screen showed.

A page numbers its requests and sends one at a time, so a number that comes again is a resend.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from ejd.app.requests import Caller, Values
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg

__all__ = ["ScreenSteps", "StaleStepError", "Steps"]

_MOST_SCREENS = 256
_MOST_UNSEEN_STEPS = 64

_OVERTAKEN = msg("That tap reached ejd late, after a newer one, so nothing was recorded. Check the screen.")
_RESTARTED = msg(
    "ejd was restarted, so your last change may not have been saved. Check the screen before you repeat it."
)


class StaleStepError(EjdError):
    """What the screen showed has changed since, so nothing was done."""


@dataclass
class ScreenSteps:
    """What is remembered of one screen's steps."""

    last_id: int = 0
    last_answer: object = None
    subject: object = None  # what its last step with a revision changed
    request: Values | None = None  # that step's values
    answer: object = None  # and its answer
    # The subject's latest revisions, between which only this screen changed it.
    revisions: deque[object] = field(default_factory=lambda: deque(maxlen=_MOST_UNSEEN_STEPS))

    def on_revision(
        self,
        subject: object,
        values: Values,
        current: Callable[[], object],
        still_applies: Callable[[object], bool],
        refusal: Words,
        perform: Callable[[], object],
    ) -> object:
        """Perform a step, unless its "revision" is stale. A screen need not have seen its own steps."""
        before = current()
        shown = values.get("revision", before)
        request = {key: value for key, value in values.items() if key != "revision"}
        is_own_run = subject == self.subject and self.revisions[-1] == before
        if shown != before and not still_applies(shown):
            if not is_own_run or shown not in self.revisions:
                raise StaleStepError(refusal)
            # A double tap, made before the screen showed the first. A counter's tap applies twice.
            if request == self.request and not still_applies(self.revisions[-2]):
                return self.answer
        answer = perform()
        if not is_own_run:
            self.revisions.clear()
            self.revisions.append(before)
        self.revisions.append(current())
        self.subject, self.request, self.answer = subject, request, answer
        return answer


class Steps:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._started = clock()
        self._screens: dict[tuple[str | None, str], ScreenSteps] = {}

    def perform_once(self, caller: Caller, perform: Callable[[ScreenSteps], object]) -> object:
        """The answer to a step. A resent one gets the answer that it had before."""
        screen = self._screen_of(caller)
        if not caller.step_id:
            return perform(screen)
        if caller.step_id == screen.last_id:
            return screen.last_answer
        if caller.step_id < screen.last_id:
            raise EjdError(_OVERTAKEN)
        if caller.resent_after_ms and caller.resent_after_ms / 1000 > self._clock() - self._started:
            raise EjdError(_RESTARTED)
        screen.last_answer = perform(screen)
        screen.last_id = caller.step_id
        return screen.last_answer

    def _screen_of(self, caller: Caller) -> ScreenSteps:
        if caller.screen is None:
            return ScreenSteps()
        key = (caller.seat, caller.screen)  # With the seat, so that one seat never gets the other's answer.
        screen = self._screens.pop(key, ScreenSteps())
        self._screens[key] = screen  # at the end, so that the longest idle one is dropped first
        if len(self._screens) > _MOST_SCREENS:
            del self._screens[next(iter(self._screens))]
        return screen
