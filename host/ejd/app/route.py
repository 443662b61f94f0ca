"""A route: an address that a screen may call, its handler, and how its request is read."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from ejd.app.app import App
from ejd.app.requests import Caller, RequestValues, Values, required
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg

Handler = Callable[[App, Values], object]

LARGEST_BODY = 1_000_000


@dataclass(frozen=True)
class Revision:
    """What a route's steps change. A step whose "revision" is not the `current` one gets the `refusal`."""

    current: Callable[[App, Values], object]
    refusal: Words
    # Whether the changes since a revision make no difference to this step.
    still_applies: Callable[[App, Values, object], bool] = lambda _app, _values, _revision: False


@dataclass(frozen=True)
class Route:
    """`handler` gets the values of the query, the JSON body and the path's {names}.

    It returns what JSON can hold, or a File. An EjdError reaches the player as a message.
    """

    method: str
    path: str
    handler: Handler
    # Rolls must not wait for it, so a transport may run it in another thread. The handler must not change
    # the App, and opens its own `Logbook(app.logbook.path)`.
    slow: bool = False
    # The body is a file, given as "file": its bytes; or with `spooled`, the Path of a scratch copy.
    upload: bool = False
    spooled: bool = False
    largest: int = LARGEST_BODY
    revision: Revision | None = None
    seats: bool = False  # a seat's link may call it

    def match(self, method: str, path: str) -> dict[str, str] | None:
        found = self._pattern.fullmatch(path) if method == self.method else None
        return None if found is None else {key: unquote(text) for key, text in found.groupdict().items()}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^/]+)", re.escape(self.path)))


def values_of(route: Route, query: str, in_path: Values, body: bytes | Path) -> Values:
    if (body.stat().st_size if isinstance(body, Path) else len(body)) > route.largest:
        raise too_large(route)
    values = RequestValues(parse_qsl(query, keep_blank_values=True))
    screen, seat, confirmed = (values.pop(key, None) for key in ("screen", "seat", "confirmed"))
    step_id, resent_after_ms = (_pop_count(values, key) for key in ("step_id", "resent_after_ms"))
    values.caller = Caller(screen, seat, bool(confirmed), step_id, resent_after_ms)
    if route.spooled:
        values["file"] = body
    else:
        data = body.read_bytes() if isinstance(body, Path) else body
        values.update({"file": data} if route.upload else _json(data))
    values.update(in_path)
    return values


def too_large(route: Route) -> EjdError:
    return EjdError(
        msg("That file is over the page's limit of {most:,} MB. Check that it is the right file.").fill(
            most=route.largest // 1_000_000
        )
    )


def _pop_count(values: Values, key: str) -> int:
    return required({key: values.pop(key, 0)}, key, int)


def _json(body: bytes) -> Values:
    try:
        values = json.loads(body or b"{}")
        # Reject NaN and lone surrogates, which could not be sent back as JSON.
        json.dumps(values, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise EjdError(msg("The request's body is not a JSON object. Reload the page."))
    return values
