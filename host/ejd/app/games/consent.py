"""What a screen may do alone in a game with secrets, and what needs both players."""

from typing import Any

from ejd.app.games.seats import Seats
from ejd.app.requests import Caller
from ejd.app.state_store import StateStore
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.games.engine.event import Event
from ejd.games.engine.position import LONGEST_NAME
from ejd.games.engine.record import BOOKKEEPING, Record, advance
from ejd.games.engine.refereed import Refereed
from ejd.games.engine.secret import Secret
from ejd.games.engine.steps import Step
from ejd.games.engine.storage import StoredGame

_ONLY_WATCHING = msg(
    "This screen can only watch. To play, open a player's link, or switch the game to one screen."
)
_ONE_SCREEN = msg("Move to one screen. It can show both sides' secrets, and the players' links stop working.")
_NOT_YOURS = msg("Only the other side can do that.")
_BOTH_MUST_AGREE = msg(
    "That step revealed a secret. Take it back only if both players agree: the report will show it."
)
_COMPUTER_AGREES = msg(
    "That step revealed a secret. You can undo it against the computer, but the report will show it."
)


class Consent:
    def __init__(self, state: StateStore, seats: Seats) -> None:
        self._state = state
        self._seats = seats

    def authorize(self, stored: StoredGame, event: dict[str, Any], caller: Caller) -> bool:
        """Whether the event may be recorded now. If not, the other seat has been asked."""
        record, seat = stored.read(), self._seats.of_caller(caller)
        game, kind = record.game, Event(event).text("type", LONGEST_NAME)
        if not isinstance(game, Secret) or kind in ("note", "player"):
            return True
        if not seat and self._seats.of_game(stored.id):
            raise EjdError(_ONLY_WATCHING)
        if "side" in event and (event["side"] != seat.side if seat else event["side"] == game.computer):
            raise EjdError(_NOT_YOURS)
        if not seat:
            revealing = kind == "undo" and any(step.reveals for step in steps_to_undo(record))
            if revealing:
                warning = _COMPUTER_AGREES if game.computer else _BOTH_MUST_AGREE
                caller.require_confirmation(warning, msg("Undo the step"))
            return True
        if _may_alone(record, game, event | {"type": kind}, seat.side):
            return True
        _, checked = advance(record, event)  # raises for an illegal event, before the other seat is asked
        waiting, words = self.open_request(stored), _in_words(record, game, checked)
        if (
            waiting
            and waiting["side"] != seat.side
            and (waiting["event"], waiting["words"]) == (checked, list(words))
        ):
            self.drop_request()
            return True  # both seats have asked for the same thing
        self._ask(stored, seat.side, checked, words)
        return False

    def ask_for_one_screen(self, stored: StoredGame) -> None:
        """Ask both seats, for the screen that began the game. The request has no `side` or `event`."""
        self._ask(stored, None, None, _ONE_SCREEN)

    def open_request(self, stored: StoredGame) -> dict[str, Any] | None:
        """What the seats have been asked to agree to. A move ends it, but a note or a name does not."""
        asked: dict[str, Any] | None = self._state.load("request")
        if not asked or asked["game"] != stored.id:
            return None
        revision = stored.read().revision
        if not stored.last_play <= asked["revision"] <= revision:
            return None
        return {"agreed": [asked["side"]]} | asked  # 0.2 stored no `agreed`

    def drop_request(self) -> None:
        self._state.save("request", None)

    def _ask(self, stored: StoredGame, side: str | None, event: dict[str, Any] | None, words: Words) -> None:
        asked = {"side": side, "event": event, "words": list(words), "agreed": [side] if side else []}
        self._state.save("request", {"game": stored.id, "revision": stored.read().revision, **asked})


def steps_to_undo(record: Record) -> list[Step]:
    """The last step. Against the computer, all steps back to the person's, or it would replay its move.

    A roll that the person entered for the computer counts as the person's, so that a slip costs only itself.
    Steps that were made together are undone together.
    """
    steps: list[Step] = []
    game = record.game
    computer = game.computer if isinstance(game, Refereed) else None
    while step := record.last:
        steps.append(step)
        if step.is_roll_by_hand or not (computer or step.follows):
            return steps
        record, _ = advance(record, {"type": "undo"})
        if step.follows:
            continue
        waited_for = record.game.waiting_for() if isinstance(record.game, Refereed) else ()
        mover = waited_for[0] if len(waited_for) == 1 else step.event.get("side")
        if mover != computer or step.event["type"] in (*BOOKKEEPING, "result", "play-on", "ruling"):
            return steps
    return []


def _may_alone(record: Record, game: Secret, event: dict[str, Any], side: str) -> bool:
    if event["type"] == "undo":
        last = record.last
        return not last or (last.event.get("side") == side and not last.reveals)
    if event["type"] == "result":
        return event.get("winner") not in (side, None)  # anyone may concede
    return game.is_own_move(event)


def _in_words(record: Record, game: Secret, event: dict[str, Any]) -> Words:
    if event["type"] == "undo" and record.last:
        return msg("Take back: {step}").fill(step=record.last.lines[0].words)
    if event["type"] in ("result", "play-on"):
        return record.position.after(Event(event))[1][0].words
    return game.view(None).proposed(Event(event))
