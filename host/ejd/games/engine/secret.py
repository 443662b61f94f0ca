"""A refereed game in which a seat may not know everything."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, Self

from ejd.core.messages import Words
from ejd.games.engine.event import Event
from ejd.games.engine.game import Game
from ejd.games.engine.record import Record
from ejd.games.engine.refereed import Refereed

__all__ = ["Secret", "holds_secrets", "seen_by"]


class Secret(Refereed):
    """Its lines, stage, endings and errors are public. Its state and its stored events are not."""

    disclosures: int  # counts revealed secrets; a step that raises it stays in the log if undone

    @abstractmethod
    def is_own_move(self, event: Mapping[str, Any]) -> bool:
        """Whether a seat may do this alone. All else needs the other's consent."""

    @abstractmethod
    def proposed(self, event: Event) -> Words:
        """Describe a legal event for the other seat's consent. Called on an onlooker's view."""

    def reveals(self, before: Self, ended: bool) -> bool:
        return ended or self.disclosures > before.disclosures


def holds_secrets(record: Record) -> bool:
    """Once a game is over, all is shown."""
    return isinstance(record.game, Secret) and not record.position.result()


def seen_by(record: Record, seat: str | None) -> Game:
    game = record.game
    return game.view(seat) if isinstance(game, Secret) and holds_secrets(record) else game
