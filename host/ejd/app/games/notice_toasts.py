"""Tells every screen when a notice is added to the open game, such as that its secrets were opened."""

from contextlib import suppress

from ejd.app.combat.service import Combat
from ejd.app.games.current_game import CurrentGame
from ejd.app.games.seats import Seats
from ejd.app.notices import Notices
from ejd.core.errors import EjdError
from ejd.games.engine.notices import notice_line
from ejd.logbook import Logbook
from ejd.logbook.entry_kinds import GAME_NOTICE


class NoticeToasts:
    def __init__(
        self, logbook: Logbook, notices: Notices, combat: Combat, seats: Seats, current_game: CurrentGame
    ) -> None:
        self._logbook = logbook
        self._notices = notices
        self._combat = combat
        self._seats = seats
        self._current_game = current_game
        newest = logbook.last_entry(GAME_NOTICE)
        self._announced = newest.id if newest else 0  # the id of the newest notice that was shown

    def step(self, now: float) -> None:
        self.announce()  # A backup writes its notice from another thread or process.

    def announce(self) -> None:
        stored = self._current_game.stored
        if not stored or not self._seats.of_game(stored.id):
            return
        newest = self._logbook.last_entry(GAME_NOTICE)
        if not newest or newest.id == self._announced:
            return
        before, self._announced = self._announced, newest.id
        for entry in stored.notice_entries():
            if entry.id > before:
                with suppress(EjdError):
                    self._notices.toast(notice_line(stored.read(), entry.body).words)
        self._combat.refresh()
