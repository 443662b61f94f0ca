"""What each open page shows, so that a roll is applied only to something that a player can see."""

from collections.abc import Iterable
from dataclasses import dataclass

# The subject of a page that shows the fight selected by taps: Combat, or the keeper of any title.
COMBAT = "combat"
# The subject of a page that shows the open game.
GAME = "game"

_MOST_SCREENS = 200


@dataclass
class _Screen:
    subjects: frozenset[str] = frozenset()
    # Open event streams: two for a moment while it reconnects. None if its transport cannot disconnect.
    connections: int | None = None

    @property
    def is_connected(self) -> bool:
        return self.connections != 0


class Presence:
    """A screen is a page's random id. Its report counts until it sends another, or disconnects."""

    def __init__(self) -> None:
        self._screens: dict[str | None, _Screen] = {}

    def is_shown(self, subject: str) -> bool:
        return any(screen.is_connected and subject in screen.subjects for screen in self._screens.values())

    def show(self, screen: str | None, subjects: Iterable[str]) -> None:
        """Replace what this screen shows."""
        self._find(screen).subjects = frozenset(subjects)

    def connect(self, screen: str | None) -> None:
        found = self._find(screen)
        found.connections = (found.connections or 0) + 1

    def disconnect(self, screen: str | None) -> None:
        """Its subjects are remembered, since a report and a reconnection may arrive in either order."""
        found = self._find(screen)
        found.connections = (found.connections or 1) - 1

    def _find(self, screen: str | None) -> _Screen:
        if screen not in self._screens and len(self._screens) >= _MOST_SCREENS:
            self._screens = {name: known for name, known in self._screens.items() if known.is_connected}
        return self._screens.setdefault(screen, _Screen())
