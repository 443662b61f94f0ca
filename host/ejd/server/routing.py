"""The application's routes over HTTP."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack
from pathlib import Path

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from ejd.app.requests import (
    File,
    Reply,
    error_reply,
    reply_with,
)
from ejd.app.route import Handler, too_large, values_of
from ejd.app.route import Route as AppRoute
from ejd.app.router import perform
from ejd.core.errors import EjdError
from ejd.core.scratch import scratch_folder
from ejd.server.app_thread import AppThread

__all__ = ["response_to", "route", "served"]


def route(
    method: str, path: str, handler: Handler, *, on_app_thread: bool = True, upload: bool = False
) -> Route:
    """A route that only `ejd play` has. Its handler may also return a Response."""
    return served(AppRoute(method, path, handler, slow=not on_app_thread, upload=upload))


def served(app_route: AppRoute) -> Route:
    async def endpoint(request: Request) -> Response:
        app_thread: AppThread = request.app.state.app_thread
        try:
            with ExitStack() as scratch:
                body = await (
                    _spool(request, app_route, scratch) if app_route.spooled else _body(request, app_route)
                )
                values = values_of(app_route, request.url.query, request.path_params, body)
                if app_route.slow:
                    answer = await run_in_threadpool(perform, app_thread.app, app_route, values)
                else:
                    answer = await asyncio.wrap_future(
                        app_thread.call(lambda app: perform(app, app_route, values))
                    )
        except EjdError as error:
            return response_to(error_reply(error))
        return answer if isinstance(answer, Response) else response_to(reply_with(answer))

    return Route(app_route.path, endpoint, methods=[app_route.method])


def response_to(reply: Reply) -> Response:
    file = reply.body
    if not isinstance(file, File):
        return Response(file, reply.status, media_type="application/json")
    headers = {"Content-Disposition": file.disposition}
    if isinstance(file.content, Path):
        tidy = BackgroundTask(file.content.unlink, missing_ok=True)
        return FileResponse(file.content, reply.status, headers, file.media_type, tidy)
    return Response(file.content, reply.status, headers, file.media_type)


async def _chunks(request: Request, app_route: AppRoute) -> AsyncIterator[bytes]:
    size = 0
    async for chunk in request.stream():
        if (size := size + len(chunk)) > app_route.largest:
            raise too_large(app_route)
        yield chunk


async def _body(request: Request, app_route: AppRoute) -> bytes | Path:
    return b"".join([chunk async for chunk in _chunks(request, app_route)])


async def _spool(request: Request, app_route: AppRoute, scratch: ExitStack) -> bytes | Path:
    path = scratch.enter_context(scratch_folder()) / "upload"
    with path.open("wb") as file:
        async for chunk in _chunks(request, app_route):
            file.write(chunk)
    return path
