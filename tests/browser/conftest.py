import os

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.browser.app import SEED, App, build_site
from tests.browser.device import AXE, PATIENCE, Device
from tests.browser.needs import REQUIRED, do_without, program
from tests.browser.tables import hosted, page_of, visit
from tests.conftest import shared_folder
from tests.web.run_server import LAN_HOST
from tests.web.serving import Server
from tools.build_app import PYODIDE

# The first has no windows to build, so it opens a page in half the time.
_CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
_CHROMIUMS += ["google-chrome", "google-chrome-stable"]
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    # The first two would start two more pages for each device, for its address bar. This replaces
    # Playwright's own list, so the rest repeats what matters of that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,MediaRouter,PaintHolding,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,OptimizationHints,"
    "SpareRendererForSitePerProcess",
    "--disable-gpu",
    # Each process that is spared would add its messages to every request and every frame.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--no-proxy-server",
    # No other name resolves, so not even a faulty page can reach another host.
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def chromium():
    if REQUIRED and not AXE.is_file():
        do_without("no axe-core: run npm install")
    named = os.environ.get("HAZARD_CHROMIUM")
    return program(named) if named else program(*_CHROMIUMS)


# Playwright keeps an event loop running, so it must stop before any test that runs its own.
@pytest.fixture(scope="package")
def browser(chromium):
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        yield browser
        browser.close()


def _shared_server(purpose, **settings):
    """A fixture that starts a server when it is first wanted. Each test opens its own tables."""

    def start(chromium, tmp_path_factory):
        db = tmp_path_factory.mktemp("server") / "hazard.db"
        with Server(db, seed=SEED, **settings) as server:
            yield server

    start.__doc__ = purpose
    return pytest.fixture(start, scope="session")


server = _shared_server("Its bots and dice are quick.")
patient = _shared_server(
    "It waits for a call of dice and for a bot's throw. It may be restarted.",
    air=600,
    bot_throw=6000,
)
cheating = _shared_server("It is honest to Ann.", cheating=True)


@pytest.fixture(scope="session")
def app(chromium, tmp_path_factory):
    if not PYODIDE.is_dir():
        do_without("no Pyodide: run npm install")
    site = shared_folder(tmp_path_factory) / "app-site"
    with FileLock(site.with_suffix(".lock")):  # One worker builds it for all.
        if not site.exists():
            build_site(built := tmp_path_factory.mktemp("built"))
            built.rename(site)
    with App(site) as app:
        yield app


@pytest.fixture(params=["server", pytest.param("app", marks=pytest.mark.slow)])
def place(request):
    """Whatever needs only one device is tested against both."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def device(browser, request):
    """Open an address on a new device. A console error or a foreign request fails the test."""
    devices = []

    def open_at(url, **options):
        if "place" in request.fixturenames and isinstance(
            at := request.getfixturevalue("place"), App
        ):
            options["app"] = at
        devices.append(Device(browser, url, **options))
        return devices[-1]

    yield open_at
    faults = [fault for each in devices for fault in each.faults]
    for each in devices:
        each.page.context.close()
    assert faults == []


@pytest.fixture
def at_table(place, device):
    """Give a table of Ann and `others` after `moves`, and a phone that holds every seat.

    `body` is what the API takes to open a table, and `options` are for the `Device`.
    """

    def open_at(*others, moves=(), options=None, **body):
        options = options or {}
        # The app's tables are kept by its tab, so that must be open first.
        phone = device(place.url, **options) if isinstance(place, App) else None
        table = hosted(place, *others, **body)
        if moves:
            table.play(*moves)
        if phone:
            return table, visit(phone, table, "Ann", *others)
        return table, page_of(device, table, "Ann", *others, **options)

    return open_at
