"""The screens' state that survives a restart. It is stored in logbook entries of kind `kept-KEY`."""

from typing import Any

from ejd.logbook import Logbook


class StateStore:
    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook

    def load(self, key: str) -> Any:
        entry = self._logbook.last_entry(f"kept-{key}")
        return entry.body["value"] if entry else None

    def save(self, key: str, value: object) -> None:
        """`value` is anything that JSON can hold. An unchanged value adds no entry."""
        if value != self.load(key):
            self._logbook.append(f"kept-{key}", {"value": value})
