"""Notices in a game's report that its secrets were exposed to someone else.

A notice is not a step, so it cannot be undone, and it does not make two copies of a game diverge.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Literal

from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.games.engine.event import Event
from ejd.games.engine.log import Line
from ejd.games.engine.record import Record

__all__ = ["NOTICE_FORMAT", "NoticeKind", "Notices", "notice_line", "notices_by_step"]

NOTICE_FORMAT = 1

NoticeKind = Literal["saved", "one-screen", "new-link", "other-browser"]
Notices = Mapping[int, list[Line]]  # by the number of steps that came before them

_WORDS: dict[NoticeKind, Words] = {
    "saved": msg("A file was saved with both sides' secrets"),
    "one-screen": msg("Play moved to one screen, which can show both sides' secrets"),
    "new-link": msg("{side}'s seat was taken over with a new link, which shows that side's secrets"),
    "other-browser": msg("{side}'s seat was opened in another browser, which shows that side's secrets"),
}


def notice_line(record: Record, body: Mapping[str, Any]) -> Line:
    notice, sides = Event(body), record.game.sides
    notice.choice("format", [NOTICE_FORMAT])
    side = notice.choice("side", [*sides, None])
    return Line(_WORDS[notice.choice("what", _WORDS)].fill(side=side and sides[side]), side)


def notices_by_step(record: Record, bodies: Iterable[Mapping[str, Any]]) -> Notices:
    notices: dict[int, list[Line]] = {}
    for body in bodies:
        with suppress(EjdError):  # A notice from a newer ejd must not keep the game from opening.
            line = notice_line(record, body)
            # A notice may come from a copy of the game that went further.
            steps = min(Event(body).number("steps", 0, 2**31), len(record.steps))
            notices.setdefault(steps, []).append(line)
    return notices
