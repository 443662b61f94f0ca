"""The values of a request and the forms of a reply, for any transport."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

from ejd.core.errors import EjdError
from ejd.core.fields import FieldError
from ejd.core.messages import Words, msg

Values = dict[str, Any]
Value = TypeVar("Value")

CANCEL_THE_FIGHT = msg("Cancel the fight", context="confirming")


class Caller(NamedTuple):
    """Who sent a request. The fields come from the query's keys of the same names."""

    screen: str | None = None  # a page's own random name
    seat: str | None = None  # the token in a seat's link
    confirmed: bool = False  # the player has read an AreYouSureError, and wants it done
    step_id: int = 0  # counts the screen's requests from 1; a resend has the same id
    resent_after_ms: int = 0  # for a resend, the time since the first try

    def require_confirmation(self, warning: Words, button: Words) -> None:
        if not self.confirmed:
            raise AreYouSureError(warning, button)


class AreYouSureError(EjdError):
    """Probably a mistake, so nothing was done. The page offers to send it again as confirmed."""

    def __init__(self, warning: Words, button: Words) -> None:
        super().__init__(warning)
        self.button = button  # says what confirming does, such as "Delete"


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


class RequestValues(dict[str, Any]):
    """The values of a request, with who sent it."""

    caller = Caller()


def caller_of(values: Values) -> Caller:
    return values.caller if isinstance(values, RequestValues) else Caller()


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


def error_reply(error: EjdError, status: int = 400) -> Reply:
    body = {"error": str(error), "words": error.words, "can_confirm": isinstance(error, AreYouSureError)}
    if isinstance(error, AreYouSureError):
        body["button"] = error.button
    if isinstance(error, FieldError) and error.where:
        body |= {"field": error.where, "cause": error.cause}
    return Reply(status, json.dumps(body))
