"""The web application: the API, the socket and the pages, around one service."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

from hazard.core.errors import HazardError
from hazard.rooms.service import Service
from hazard.web import odds_routes, routes, sockets
from hazard.web.guards import Gate, refuse

ROUTERS = (routes.router, odds_routes.router, sockets.router)

_STATIC = Path(__file__).with_name("static")
_PAGES = {
    "/": "index.html",
    "/t/{table_id}": "table.html",
    "/card": "card.html",
    "/odds": "odds.html",
    "/favicon.ico": "icon.svg",
}


def create_app(start: Callable[[], Service], body_bytes: int, lan_url: str | None) -> FastAPI:
    """The app, which calls `start` on its event loop. `lan_url` is for other devices."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(start()) as app.state.service:
            yield

    # FastAPI's own documentation pages would load scripts from another host.
    app = FastAPI(title="Hazard", version="1", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.lan_url = lan_url
    for router in ROUTERS:
        app.include_router(router)
    for path, name in _PAGES.items():
        app.add_api_route(path, _page(name), methods=["GET", "HEAD"], include_in_schema=False)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=_STATIC)))
    for kind in (HazardError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, refuse)
    app.add_middleware(Gate, body_bytes=body_bytes)
    return app


def _page(name: str) -> Callable[[], Awaitable[FileResponse]]:
    async def page() -> FileResponse:
        return FileResponse(_STATIC / name)

    return page
