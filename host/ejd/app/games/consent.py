"""What a screen may do alone in a game with secrets, and what needs both players."""

from typing import Any

from ejd.app.app import Table
from ejd.app.games.seats import Seats, seat_of
from ejd.app.requests import AreYouSureError, Values, caller_of
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.games.engine.event import Event
from ejd.games.engine.record import BOOKKEEPING, LONGEST_NAME, Record, Step, advance
from ejd.games.engine.refereed import Refereed
from ejd.games.engine.secret import Secret
from ejd.games.engine.storage import StoredGame

__all__ = ["ask_for_one_screen", "authorize", "drop_request", "open_request", "steps_to_undo"]

_ONLY_WATCHING = msg("This screen only watches. Play from a seat's link, or choose one screen.")
_ONE_SCREEN = msg("Move to one screen. It can show both sides' secrets, and the seats' links stop working.")
_NOT_YOURS = msg("That is the other side's to do.")
_BOTH_MUST_AGREE = msg(
    "That step revealed a secret. Take it back only if both players agree: the report will show it."
)
_COMPUTER_AGREES = msg(
    "That step revealed a secret. The computer agrees to take it back, and the report will show it."
)


def authorize(table: Table, kept: StoredGame, event: dict[str, Any], values: Values) -> bool:
    """Whether the event may be recorded now. If not, it has been put to the other seat."""
    record, seat = kept.read(), seat_of(table, values)
    game, kind = record.game, Event(event).text("type", LONGEST_NAME)
    if not isinstance(game, Secret) or kind in ("note", "player"):
        return True
    if not seat and table.part(Seats).of_game(kept.id):
        raise EjdError(_ONLY_WATCHING)
    if "side" in event and (event["side"] != seat.side if seat else event["side"] == game.computer):
        raise EjdError(_NOT_YOURS)
    if not seat:
        revealing = kind == "undo" and any(step.reveals for step in steps_to_undo(record))
        if revealing and not caller_of(values).confirmed:
            raise AreYouSureError(_COMPUTER_AGREES if game.computer else _BOTH_MUST_AGREE)
        return True
    if _may_alone(record, game, event | {"type": kind}, seat.side):
        return True
    _, stored = advance(record, event)  # what cannot be done is not asked for
    waiting = open_request(table, kept)
    if waiting and waiting["side"] != seat.side and waiting["event"] == stored:
        return True  # each has asked the other
    _ask(table, kept, seat.side, stored, _in_words(record, game, stored))
    return False


def ask_for_one_screen(table: Table, kept: StoredGame) -> None:
    """The screen that began the game asks both seats. This request has no `side` and no `event`."""
    _ask(table, kept, None, None, _ONE_SCREEN)


def _ask(
    table: Table, kept: StoredGame, side: str | None, event: dict[str, Any] | None, words: Words
) -> None:
    asked = {"side": side, "event": event, "words": list(words), "agreed": [side] if side else []}
    table.keep("request", {"game": kept.id, "revision": kept.read().revision, **asked})


def open_request(table: Table, kept: StoredGame) -> dict[str, Any] | None:
    """What the seats have been asked to agree to. It lapses when the game moves on."""
    asked: dict[str, Any] | None = table.kept("request")
    if not asked or (asked["game"], asked["revision"]) != (kept.id, kept.read().revision):
        return None
    return {"agreed": [asked["side"]]} | asked  # 0.2 stored no `agreed`


def drop_request(table: Table) -> None:
    table.keep("request", None)


def steps_to_undo(record: Record) -> list[Step]:
    """The last step. Against the computer: back through the person's last, or it would only play again."""
    steps: list[Step] = []
    game = record.game
    computer = game.computer if isinstance(game, Refereed) else None
    while step := record.last:
        steps.append(step)
        if not computer:
            return steps
        record, _ = advance(record, {"type": "undo"})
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
