"""Puts the page together: the app thread, the views' routes, and uvicorn."""

import json
import mimetypes
import socket
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Self

import segno
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ejd.app import router
from ejd.app.app import App
from ejd.app.games.seats import NOT_FROM_A_SEAT, STALE_LINK
from ejd.core.messages import Words, script_translations
from ejd.flash.laptop_provider import ThreadedProvider
from ejd.link.base import Connector
from ejd.logbook import Logbook
from ejd.server.access import Guard, admit
from ejd.server.app_thread import AppThread
from ejd.server.event_loop import run_serving
from ejd.server.event_stream import Events
from ejd.server.listening import Listening
from ejd.server.public_routes import PublicRoutes
from ejd.server.read_ahead import ReadAhead
from ejd.server.routing import route, served
from ejd.server.sharing import PageSharing
from ejd.server.tablet_link import new_token

STATIC = Path(__file__).parents[1] / "static"

# Windows takes these from its registry, where a script may be text/plain; browsers then refuse it.
for _suffix, _kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_kind, _suffix)


class PageServer:
    """`real` and `virtual` are as for Devices. Without a `chart`, the one last chosen on the page."""

    def __init__(
        self,
        listening: Listening,
        *,
        db: Path | None,
        chart: str | None,
        real: Connector | None,
        virtual: bool,
    ) -> None:
        self.listening = listening
        self.events = Events()
        self._public = PublicRoutes(db, self.events)
        woken = threading.Event()
        ahead = real and ReadAhead(real, woken.set)
        sharing = PageSharing(real, woken.set)

        @contextmanager
        def open_app() -> Iterator[App]:
            with Logbook(db) as logbook:
                app = App(logbook, self.events, chart=chart, real=ahead, virtual=virtual)
                app.device_screen.provider = ThreadedProvider()
                with closing(sharing), closing(app):
                    yield app

        self.app_thread = AppThread(open_app, woken, sharing.step)
        config = uvicorn.Config(
            self._asgi_app(),
            log_config=None,
            log_level="error",
            access_log=False,  # it would hold the token
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        self._server = _Server(config, self.events)
        self.app_thread.on_stop = self.stop

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.app_thread.stop()
        self._public.close()
        self.listening.socket.close()

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`. Raises whatever stops the app thread, such as a full disk."""
        if not self.app_thread.failure:
            run_serving(self._server.serve([self.listening.socket]))
        if self.app_thread.failure:
            raise self.app_thread.failure

    def stop(self) -> None:
        self._server.should_exit = True

    def _asgi_app(self) -> Starlette:
        def event_stream(request: Request) -> Response:
            stream = self._events_for(request.query_params.get("screen"), request.query_params.get("seat"))
            return StreamingResponse(stream, media_type="text/event-stream")

        routes = [
            Route("/", lambda _: FileResponse(STATIC / "index.html")),
            Route("/api/events", event_stream),
            route("GET", "/api/links", lambda *_: self._links(), on_app_thread=False),
            route("POST", "/api/links/revoke", self._revoke_links, on_app_thread=False),
            route("GET", "/api/seats/links", self._seat_links),
            *self._public.routes,
            *(served(app_route) for app_route in router.ROUTES),
            Route("/static/lib/ja.js", lambda _: Response(_japanese_module(), media_type="text/javascript")),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]
        guard = Middleware(Guard, self.listening.names, lambda: self.listening.token, self._check_seat)
        asgi_app = Starlette(routes=routes, middleware=[guard])
        asgi_app.state.app_thread = self.app_thread
        return asgi_app

    async def _events_for(self, screen: str | None, seat: str | None) -> AsyncIterator[bytes]:
        """A page is present for as long as its event stream is open."""
        self.app_thread.call(lambda app: app.presence.connect(screen))
        try:
            async with aclosing(self.events.stream(seat)) as stream:
                async for chunk in stream:
                    yield chunk
        finally:
            self.app_thread.call(lambda app: app.presence.disconnect(screen))

    def _links(self) -> list[dict[str, str]]:
        return [_with_qr(link) for link in self.listening.lan_links]

    def _seat_links(self, app: App, _: object) -> dict[str, object]:
        """For each seat that is not yet taken: its link on this computer, and those for other devices."""
        stored, homes = (
            app.current_game.stored,
            [link.partition("?")[0] for link in self.listening.lan_links],
        )
        seats = app.seats.of_game(stored.id) if stored else {}
        return {
            seat.side: {
                "here": f"/?seat={token}",
                "links": [_with_qr(f"{home}?seat={token}") for home in homes],
            }
            for token, seat in seats.items()
            if not seat.taken
        }

    def _check_seat(self, token: str, method: str, path: str) -> Words | None:
        if not self.app_thread.app.seats.find(token):
            return STALE_LINK
        found = router.find_route(method, path)
        return None if path in ("/", "/api/events") or (found and found[0].seats) else NOT_FROM_A_SEAT

    def _revoke_links(self, *_: object) -> Response:
        """Every screen but the one that asks needs the new link."""
        response = JSONResponse({})
        if self.listening.token:
            token = new_token()
            self.listening = self.listening.with_token(token)
            admit(response, self.listening.socket.getsockname()[1], token)
            self.events.cut_off()
        return response


@cache
def _japanese_module() -> str:
    return f"export default {json.dumps(script_translations(), ensure_ascii=False)};"


def _with_qr(link: str) -> dict[str, str]:
    return {"link": link, "qr": segno.make(link).svg_data_uri(light="#fff", omitsize=True)}


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, events: Events) -> None:
        super().__init__(config)
        self._events = events

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._events.close()
        await super().shutdown(sockets)
