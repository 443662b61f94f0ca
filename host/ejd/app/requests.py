"""What a screen may ask, and what it gets back, whatever carries it."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl, quote, unquote

from ejd.core.errors import EjdError
from ejd.core.fields import FieldError
from ejd.core.messages import msg

if TYPE_CHECKING:
    from ejd.app.app import Table

__all__ = [
    "LARGEST_BODY", "AreYouSureError", "Caller", "File", "Handler", "Reply", "Route", "Values",
    "caller_of", "refusal", "reply_with", "required", "too_large", "values_of",
]  # fmt: skip

Values = dict[str, Any]
Handler = Callable[["Table", Values], object]
Value = TypeVar("Value")

LARGEST_BODY = 1_000_000


class Caller(NamedTuple):
    """Who asks, from the query's keys of the same names. A program is no screen, and is never questioned."""

    screen: str | None = None  # a page's own random name
    seat: str | None = None  # the token in a seat's link
    confirmed: bool = False  # the player has read an AreYouSureError, and wants it done


class AreYouSureError(EjdError):
    """Probably a slip, so nothing was done. The page offers to ask again, insisting."""


@dataclass(frozen=True)
class File:
    """An answer that is not JSON. A `content` that is a Path is a scratch file, deleted once it is sent."""

    name: str
    media_type: str
    content: bytes | Path
    inline: bool = False  # to be shown, rather than saved

    @property
    def disposition(self) -> str:
        return f"{'inline' if self.inline else 'attachment'}; filename*=UTF-8''{quote(self.name)}"


class Reply(NamedTuple):
    status: int
    body: "str | File"  # JSON, or a file


@dataclass(frozen=True)
class Route:
    """`handler` gets the values of the query, the JSON body and the path's {names}.

    It returns what JSON can hold, or a File. An EjdError reaches the player as a message.
    """

    method: str
    path: str
    handler: Handler
    # Rolls must not wait for it, so a transport may run it in another thread. It then leaves the table as it
    # is, and opens its own `Logbook(table.logbook.path)`.
    slow: bool = False
    # The body is a file, given as "file": its bytes; or with `spooled`, the Path of a scratch copy.
    upload: bool = False
    spooled: bool = False
    largest: int = LARGEST_BODY
    # What the player means by it. When two screens mean the same at the same moment, it is done once.
    once: Callable[[Values], object] | None = None
    seats: bool = False  # a seat's link may ask it

    def match(self, method: str, path: str) -> dict[str, str] | None:
        found = self._pattern.fullmatch(path) if method == self.method else None
        return None if found is None else {key: unquote(text) for key, text in found.groupdict().items()}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^/]+)", re.escape(self.path)))


class _Asked(dict[str, Any]):
    caller = Caller()


def caller_of(values: Values) -> Caller:
    return values.caller if isinstance(values, _Asked) else Caller()


def values_of(route: Route, query: str, in_path: Values, body: bytes | Path) -> Values:
    if (body.stat().st_size if isinstance(body, Path) else len(body)) > route.largest:
        raise too_large(route)
    values = _Asked(parse_qsl(query, keep_blank_values=True))
    values.caller = Caller(
        values.pop("screen", None), values.pop("seat", None), bool(values.pop("confirmed", 0))
    )
    if route.spooled:
        values["file"] = body
    else:
        data = body.read_bytes() if isinstance(body, Path) else body
        values.update({"file": data} if route.upload else _json(data))
    values.update(in_path)
    return values


def required(values: Values, key: str, kind: type[Value]) -> Value:
    """The value of this key, which must be of this type. A query's digits count as an int."""
    value = values.get(key)
    if kind is int and isinstance(value, str) and value.isdecimal() and len(value) < 19:
        value = int(value)
    if type(value) is not kind or (isinstance(value, int) and value.bit_length() > 63):
        raise EjdError(
            msg('The request needs "{key}", of the type {kind}. Reload the page.').fill(
                key=key, kind=kind.__name__
            )
        )
    return value


def reply_with(answer: object) -> Reply:
    if isinstance(answer, File):
        return Reply(200, answer)
    return Reply(200, json.dumps({} if answer is None else answer, separators=(",", ":")))


def refusal(error: EjdError, status: int = 400) -> Reply:
    told = {"error": str(error), "words": error.words, "can_confirm": isinstance(error, AreYouSureError)}
    if isinstance(error, FieldError) and error.where:
        told |= {"field": error.where, "cause": error.cause}
    return Reply(status, json.dumps(told))


def too_large(route: Route) -> EjdError:
    return EjdError(
        msg(
            "That is over {most:,} MB, which is the most that the page takes. "
            "Check that it is the right file."
        ).fill(most=route.largest // 1_000_000)
    )


def _json(body: bytes) -> Values:
    try:
        values = json.loads(body or b"{}")
        # What cannot be sent back is not taken.
        json.dumps(values, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise EjdError(msg("The request's body is not a JSON object. Reload the page."))
    return values
