"""Running the app on a port."""

import asyncio
import gc
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from urllib.parse import urlsplit

import segno
import uvicorn

from hazard.core.errors import HazardError
from hazard.core.wording import printable
from hazard.live.timing import Pace
from hazard.rooms.clock import Clock
from hazard.rooms.limits import PACE, Limits
from hazard.rooms.lobby import Lobby
from hazard.web import sharing
from hazard.web.app import create_app
from hazard.web.deadline import DeadlineLoop
from hazard.web.names import OwnNames
from hazard.web.sqlite_store import SqliteStore


def serve(
    db: Path,
    host: str,
    port: int,
    pace: Pace = PACE,
    limits: Limits | None = None,
    url: str | None = None,
) -> None:
    """Serve until interrupted. `url` is the address that people use, if a proxy stands between."""
    limits, public = limits or Limits(), None if url is None else sharing.public_url(url)
    with _stopping_quietly(), closing(SqliteStore(db)) as store, _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        bound = ip_address(address)
        here, shared = _urls(host, bound, port)
        given = (urlsplit(each).hostname or "" for each in (here, public or here))
        names = OwnNames(tuple(given), on_network=not bound.is_loopback)
        start = partial(Lobby, store, Clock(), pace, limits)
        config = uvicorn.Config(
            create_app(start, limits, sharing.Addresses(public, next(iter(shared), None)), names),
            http="h11",  # httptools loses the body of a request that offers HTTP/2.
            log_level="warning",
            access_log=False,
            server_header=False,
            ws_max_size=limits.body_bytes,
            ws_per_message_deflate=False,  # Its buffers would be most of a socket's memory.
            ws_ping_interval=limits.heartbeat,
            ws_ping_timeout=limits.heartbeat,
            timeout_keep_alive=limits.idle_for,
            timeout_graceful_shutdown=3,
        )
        _allow_open_files(2 * limits.sockets)
        _announce(here, [public] if public else shared, bound, db)
        _tune_interpreter()
        with asyncio.Runner(loop_factory=partial(DeadlineLoop, limits.request_within)) as runner:
            runner.run(uvicorn.Server(config).serve([listener]))


@contextmanager
def _stopping_quietly() -> Iterator[None]:
    """Take any signal to stop as Ctrl-C, so that the store is closed on the way out."""

    def stop(*_: object) -> None:
        signal.raise_signal(signal.SIGTERM)  # Uvicorn lets requests finish on this one.

    names = ("SIGTERM", "SIGBREAK", "SIGHUP")
    stops = [getattr(signal, name) for name in names if hasattr(signal, name)]
    if threading.current_thread() is not threading.main_thread():
        stops = []
    usual = {each: signal.getsignal(each) for each in stops}
    for each in stops:
        if usual[each] != signal.SIG_IGN:  # As nohup leaves a hang-up.
            signal.signal(each, signal.default_int_handler if each == signal.SIGTERM else stop)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        for each in stops:
            signal.signal(each, usual[each])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
        raise HazardError(
            "cannot-listen",
            f"cannot listen on {printable(host)}, port {port}: {cause}; try --port or --host",
        ) from error
    # Its connections inherit this. Without it, small messages wait for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _urls(host: str, bound: IPv4Address | IPv6Address, port: int) -> tuple[str, list[str]]:
    """The address for this computer, and those for other devices."""

    def url(name: str) -> str:
        return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"

    if bound.is_unspecified:
        # A browser keeps seats by address, so this must be the same with --lan as without.
        here = url("127.0.0.1" if bound.version == 4 else "::1")
        return here, [url(address) for address in sharing.lan_addresses(bound.version)]
    return url(host), [] if bound.is_loopback else [url(host)]


def _announce(here: str, shared: list[str], bound: IPv4Address | IPv6Address, db: Path) -> None:
    print(f"Hazard is open at {here}")
    if shared:
        print(f"Friends can join at {' or '.join(shared)}")
        is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(shared[0]).terminal(sys.stdout, compact=is_unicode, border=2)
    elif bound.is_unspecified and bound.version == 6:
        print("This computer is on no network with an IPv6 address. Use --lan for IPv4.")
    elif bound.is_unspecified:
        print("This computer does not seem to be on a network, so nobody else can join yet.")
    else:
        print(
            "Only this computer can reach it. Add --lan (to make, ARGS=--lan) to let friends join."
        )
    print(f"Games are kept in {printable(str(db.resolve()))}. Ctrl-C stops the server.", flush=True)


def _tune_interpreter() -> None:
    # A full collection visits every socket and stops every table, so make them small and rare.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    # The store's thread waits this long for its turn after each statement that it runs.
    sys.setswitchinterval(0.0002)


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard)), hard))
