"""Access control: rejects other web sites, and devices on the network that lack the token."""

import secrets
from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ejd.app.games.seats import STALE_LINK
from ejd.core.messages import Words, msg

_FOREIGN_NAME = msg("This address is not one of this computer's. Open the link that ejd play printed.")
_FOREIGN_SITE = msg("Another web site may not use this page. Open the link that ejd play printed.")
_NO_TOKEN = msg(
    "This link lacks its access token. Scan the QR code, or open the link, that ejd play printed."
)
_COOKIE_LIFE_S = 365 * 24 * 3600
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",  # or a browser would run old scripts after an upgrade
}


class Guard:
    """`names` are host names of this computer. With a `token`, every request must carry it, or a seat's.

    `check_seat` gets a seat's token, a method and a path, and says why that seat may not ask it.
    """

    def __init__(
        self,
        app: ASGIApp,
        names: Collection[str],
        token: str | Callable[[], str | None] | None,
        check_seat: Callable[[str, str, str], Words | None] = lambda *_: STALE_LINK,
    ) -> None:
        self._check_seat = check_seat
        self._app = app
        self._names = {*_LOOPBACK, *(name.lower() for name in names)}
        self._token = token if callable(token) else lambda: token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if seat and answer is self._app and scope["path"] == "/":
                    # Scripts and styles are asked for without the query. The cookie opens nothing else.
                    cookie = f"{_seat_cookie(request)}={seat}; Path=/static; HttpOnly; SameSite=lax"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        request = Request(scope)
        seat = request.query_params.get("seat")
        answer = self._check_site(request) or self._check_access(request, seat) or self._app
        await answer(scope, receive, send_with_headers)

    def _check_site(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        try:
            name = None if "@" in host else urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        # A foreign name that leads here is DNS rebinding.
        if name not in self._names and name != request.scope["server"][0]:
            return _refuse(request, _FOREIGN_NAME)
        foreign = request.headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower()
        embedded = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or (embedded and request.scope["path"] != "/"):
            return _refuse(request, _FOREIGN_SITE)
        return None

    def _check_access(self, request: Request, seat: str | None) -> Response | None:
        path = request.scope["path"]
        if seat is not None:
            why = self._check_seat(seat, request.method, path)
            return _refuse(request, why) if why else None
        seated = request.cookies.get(_seat_cookie(request))
        if seated and path.startswith("/static/") and not self._check_seat(seated, "GET", "/"):
            return None
        return self._check_token(request)

    def _check_token(self, request: Request) -> Response | None:
        token, port = self._token(), request.scope["server"][1]
        if token is None:
            return None
        path = request.scope["path"]
        if _same(request.query_params.get("token", ""), token):
            if path.startswith("/api/v1/"):  # A program may have no cookies.
                return None
            if path in ("/", "/overlay"):  # The redirection takes the token out of the address bar.
                query = request.url.remove_query_params("token").query if path == "/overlay" else ""
                return admit(RedirectResponse(f"{path}?{query}" if query else path, 303), port, token)
        if _same(request.cookies.get(_cookie(port), ""), token):
            return None
        return _refuse(request, _NO_TOKEN)


def admit(response: Response, port: int, token: str) -> Response:
    response.set_cookie(_cookie(port), token, max_age=_COOKIE_LIFE_S, httponly=True, samesite="lax")
    return response


def _cookie(port: int) -> str:
    return f"ejd-{port}"  # cookies do not tell ports apart by themselves


def _seat_cookie(request: Request) -> str:
    return f"{_cookie(request.scope['server'][1])}-seat"


def _same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


def _refuse(request: Request, why: Words) -> Response:
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": why.en, "words": why}, 403)
    return PlainTextResponse("\n".join(why), 403)
