"""The routes that other programs may rely on: the rolls, their stream, and the overlay. They only read."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from pathlib import Path
from typing import Any, TypeVar

from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Route

from ejd.app.requests import error_reply
from ejd.backup import exporting
from ejd.charts.verdict_text import verdict_texts
from ejd.core.errors import EjdError
from ejd.logbook import Logbook
from ejd.logbook.details import with_details
from ejd.server.event_stream import Events
from ejd.server.routing import response_to

__all__ = ["PublicRoutes"]

Result = TypeVar("Result")

_OVERLAY = Path(__file__).parents[1] / "static" / "overlay" / "overlay.html"
_ROLLS_A_READ = 500
_SEARCHED_FOR_A_VERDICT = 50  # of the newest rolls
_KEEP_ALIVE_S = 15


class PublicRoutes:
    """It reads the logbook in a thread of its own, so that no reader delays the application."""

    def __init__(self, db: Path | None, events: Events) -> None:
        self._db = db
        self._events = events
        self._reader = ThreadPoolExecutor(1, "public-routes")
        self._logbook: Logbook | None = None
        self.routes = [
            Route("/api/v1/rolls", self._list),
            Route("/api/v1/rolls/stream", self._stream),
            Route("/overlay", lambda _: FileResponse(_OVERLAY)),
            Route("/overlay/events", lambda _: _event_stream(self._overlay_events())),
        ]

    def close(self) -> None:
        if self._logbook:
            self._reader.submit(self._logbook.close).result()
            self._logbook = None

    async def _list(self, request: Request) -> Response:
        try:
            since = _roll_id(request.query_params.get("since", "0"))
            newest = await self._read(Logbook.newest_roll_id)
        except EjdError as error:
            return response_to(error_reply(error))
        return StreamingResponse(self._json_list(since, newest), media_type="application/json")

    async def _stream(self, request: Request) -> Response:
        given = request.headers.get("last-event-id") or request.query_params.get("since")
        try:
            newest = await self._read(Logbook.newest_roll_id)
            since = newest if given is None else min(_roll_id(given), newest)
        except EjdError as error:
            return response_to(error_reply(error))
        return _event_stream(self._roll_events(since))

    async def _json_list(self, since: int, newest: int) -> AsyncIterator[str]:
        yield "["
        separator = ""
        async for page in self._pages(since, newest):
            yield separator + ",\n".join(page.values())
            separator = ",\n"
        yield "]\n"

    async def _roll_events(self, since: int) -> AsyncIterator[str]:
        yield f"retry: 500\nid: {since}\n\n"  # With this id, a client resumes even before its first roll.
        sent_at = time.monotonic()
        # Each of the application's events, which include a pulse every second, is a cue to look.
        async with aclosing(self._events.stream()) as cues:
            async for _ in cues:
                newest = await self._read(Logbook.newest_roll_id)
                async for page in self._pages(since, newest):
                    yield "".join(f"id: {roll_id}\ndata: {text}\n\n" for roll_id, text in page.items())
                since = newest
                if time.monotonic() - sent_at > _KEEP_ALIVE_S:
                    sent_at = time.monotonic()
                    yield ":\n\n"

    async def _overlay_events(self) -> AsyncIterator[str]:
        yield "retry: 500\n\n"
        shown = None
        async with aclosing(self._events.stream()) as chunks:
            async for chunk in chunks:
                for data in re.findall(rb"^data: (.*)", chunk, re.MULTILINE):
                    if (event := json.loads(data))["topic"] == "lamps":
                        yield f"event: lamps\ndata: {json.dumps(event['data'])}\n\n"
                if (state := await self._read(_overlay_state)) != shown:
                    shown = state
                    yield f"event: state\ndata: {json.dumps(state)}\n\n"

    async def _pages(self, since: int, newest: int) -> AsyncIterator[dict[int, str]]:
        while since < newest and (page := await self._read(_rolls_as_json, since, newest)):
            yield page
            since = max(page)

    async def _read(self, job: Callable[..., Result], *arguments: int) -> Result:
        def run() -> Result:
            self._logbook = self._logbook or Logbook(self._db)
            return job(self._logbook, *arguments)

        return await asyncio.wrap_future(self._reader.submit(run))


def _rolls_as_json(logbook: Logbook, after: int, through: int) -> dict[int, str]:
    rolls = logbook.rolls_after(after, through, limit=_ROLLS_A_READ)
    games = exporting.select(logbook, for_rolls=[roll.id for roll in rolls]).games
    return {
        detailed.roll.id: json.dumps(detailed.to_json() | {"id": detailed.roll.id}, ensure_ascii=False)
        for detailed in with_details(logbook, rolls, games)
    }


def _overlay_state(logbook: Logbook) -> dict[str, Any]:
    """The newest roll, and the words of the newest verdict."""
    rolls = list(with_details(logbook, logbook.newest_rolls(_SEARCHED_FOR_A_VERDICT), {}))
    if not rolls:
        return {"face": None, "verdict": None}
    state: dict[str, Any] = {"id": rolls[-1].roll.id, "face": rolls[-1].roll.face, "verdict": None}
    for detailed in reversed(rolls):
        if verdict := detailed.verdict():
            return state | {"verdict": {"face": detailed.roll.face, **verdict_texts(verdict)}}
    return state


def _roll_id(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise EjdError(
            f"{text[:40]!r} is not a roll's id. Give the `id` of the last roll that you have, or 0."
        )
    return int(text)


def _event_stream(events: AsyncIterator[str]) -> Response:
    return StreamingResponse(events, media_type="text/event-stream")
