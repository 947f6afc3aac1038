"""The web application: the API, the socket and the pages, around one lobby."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

from hazard.core.errors import HazardError
from hazard.rooms.lobby import Lobby
from hazard.web import odds_routes, routes, sockets
from hazard.web.guards import Gate, refuse

_STATIC = Path(__file__).with_name("static")
_PAGES = {
    "/": "index.html",
    "/t/{table_id}": "table.html",
    "/card": "card.html",
    "/odds": "odds.html",
    "/favicon.ico": "icon.svg",
}


def create_app(lobby: Lobby, lan_url: str | None) -> FastAPI:
    """The app. `lan_url` is where other devices can reach it, if they can."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        housekeeping = asyncio.create_task(lobby.keep_house())
        yield
        housekeeping.cancel()
        for room in lobby.rooms.values():
            room.close()

    # FastAPI's own documentation pages would load scripts from another host.
    app = FastAPI(title="Hazard", version="1", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.lobby, app.state.lan_url = lobby, lan_url
    app.include_router(routes.router)
    app.include_router(odds_routes.router)
    app.include_router(sockets.router)
    for path, name in _PAGES.items():
        app.add_api_route(path, _page(name), methods=["GET", "HEAD"], include_in_schema=False)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=_STATIC)))
    for kind in (HazardError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, refuse)
    app.add_middleware(Gate, body_bytes=lobby.limits.body_bytes)
    return app


def _page(name: str) -> Callable[[], Awaitable[FileResponse]]:
    async def page() -> FileResponse:
        return FileResponse(_STATIC / name)

    return page
