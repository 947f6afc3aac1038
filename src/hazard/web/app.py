"""The web application: the API, the socket and the pages, around one lobby."""

import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from hazard.core.errors import HazardError
from hazard.rooms.limits import Limits
from hazard.rooms.lobby import Lobby
from hazard.web import sockets
from hazard.web.api import SCHEMES, api_router
from hazard.web.gate import Gate
from hazard.web.names import OwnNames
from hazard.web.refusals import refuse
from hazard.web.sharing import Addresses
from hazard.web.slow_lane import SlowLane

ROUTERS = (api_router(), sockets.router)

_STATIC = Path(__file__).parents[1] / "pages"
_PAGES = {
    "/": "index.html",
    "/t/{table_id}": "table.html",
    "/card": "card.html",
    "/odds": "odds.html",
    "/favicon.ico": "icon.svg",
}
# Windows takes these from its registry, where any program may have changed them.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}


class _Hazard(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        document["components"]["securitySchemes"] = SCHEMES
        return document


def create_app(
    start: Callable[[], Lobby], limits: Limits, addresses: Addresses, names: OwnNames
) -> ASGIApp:
    """The app, which calls `start` on its event loop."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(start()) as app.state.lobby:
            yield

    # FastAPI's own documentation pages would load scripts from another host.
    app = _Hazard(title="Hazard", version="1", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.addresses, app.state.lane = addresses, SlowLane(limits.trials_by_address)
    if addresses.public:
        app.servers = [{"url": addresses.public.rstrip("/")}]
    for router in ROUTERS:
        app.router.routes += router.routes  # A nested router would slow every request.
    for path, name in _PAGES.items():
        app.add_api_route(path, _page(name), methods=["GET", "HEAD"], include_in_schema=False)
    for ending, media_type in _TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=_STATIC)))
    for kind in (HazardError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, refuse)
    return Gate(app, limits.body_bytes, addresses.public, names)


def _page(name: str) -> Callable[[], Awaitable[FileResponse]]:
    async def page() -> FileResponse:
        return FileResponse(_STATIC / name)

    return page
