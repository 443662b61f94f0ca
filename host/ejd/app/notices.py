"""Messages to the players: notices, which stay until they are dismissed, and toasts, which fade."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from ejd.app.events import EventBus
from ejd.core.errors import EjdError
from ejd.core.messages import Words, as_typed, msg
from ejd.link import notices as of_device
from ejd.link.events import Connected, Crashed, EntryAdded, Event, StatusChanged
from ejd.logbook import notices

__all__ = ["Notices", "notices_of"]

_MOST = 5
_NOT_IN_THE_HEADER = ("flash_error", "settings_error")


class Notices:
    def __init__(self, events: EventBus) -> None:
        self._events = events
        self._shown: list[Words] = []
        self._about_chart: Words | None = None
        self._publish()

    def add(self, words: Words | str) -> None:
        words = words if isinstance(words, Words) else as_typed(words)
        if words not in self._shown:
            self._shown = [*self._shown, words][-_MOST:]
            self._publish()

    def clear(self) -> None:
        self._shown = []
        self._publish()

    def about_chart(self, problem: Words | None) -> None:
        """Set or clear the notice about a broken chart file. It cannot be dismissed."""
        self._about_chart = problem
        self._publish()

    def toast(self, words: Words, except_screen: str | None = None) -> None:
        """`except_screen` is the screen whose request caused this, and so needs no message."""
        self._events.publish("word", {"words": words, "but_to": except_screen})

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Turn an exception into a notice, so that one service's failure does not stop the others."""
        try:
            yield
        except Exception as error:
            self.report(error)

    def report(self, error: Exception) -> None:
        if not isinstance(error, EjdError):
            logging.getLogger(__name__).exception("A view failed")
        self.add(
            msg(
                "The screen could not be updated. Reload the page: every roll is in the logbook. The cause: "
                "{cause}"
            ).fill(cause=error.words if isinstance(error, EjdError) else as_typed(str(error)))
        )

    def _publish(self) -> None:
        chart = self._about_chart
        english = {"texts": [words.en for words in self._shown], "chart": chart and chart.en}
        self._events.publish("notices", english | {"words": self._shown, "chart_words": chart}, keep=True)


def notices_of(event: Event) -> list[Words]:
    if isinstance(event, EntryAdded):
        return [notices.words(event.entry)]
    if isinstance(event, Crashed):
        return [of_device.crashed(event.text).words]
    if isinstance(event, Connected | StatusChanged):
        return [
            notice.words for notice in of_device.notices(event.status) if notice.key in _NOT_IN_THE_HEADER
        ]
    return []
