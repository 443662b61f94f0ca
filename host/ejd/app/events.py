"""Events for the screens, by topic. A transport listens, and delivers each one."""

import json
from collections.abc import Callable

__all__ = ["EventBus", "Listener"]

# A seat gets only these topics, and what is published for that seat.
_OPEN_TO_SEATS = ("pulse", "word", "chart", "table", "device")

Listener = Callable[[str], object]  # gets {"topic": ..., "data": ...} as JSON


class EventBus:
    def __init__(self) -> None:
        self._retained: dict[tuple[str, str | None], str] = {}
        self._listeners: dict[Listener, str | None] = {}

    def publish(self, topic: str, data: object, *, keep: bool = False, seat: str | None = None) -> None:
        """With `keep`, this is the topic's state: screens that open later get it, and repeats are dropped.

        With `seat`, only that seat's screens get it.
        """
        message = json.dumps({"topic": topic, "data": data})
        if keep:
            if self._retained.get((topic, seat)) == message:
                return
            self._retained[topic, seat] = message
        for listener, listeners_seat in list(self._listeners.items()):
            if self._reaches(topic, seat, listeners_seat):
                listener(message)

    def listen(self, listener: Listener, seat: str | None = None) -> None:
        """`listener` gets each topic's state at once, and then all that is published."""
        self._listeners[listener] = seat
        for (topic, for_seat), message in list(self._retained.items()):
            if self._reaches(topic, for_seat, seat):
                listener(message)

    def forget(self, listener: Listener) -> None:
        self._listeners.pop(listener, None)

    def _reaches(self, topic: str, for_seat: str | None, seat: str | None) -> bool:
        return for_seat == seat or (for_seat is None and topic in _OPEN_TO_SEATS)
