import os
from contextlib import suppress

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.app import SUB_PATH, App
from tests.browser.device import AXE, PATIENCE, Device
from tests.browser.needs import REQUIRED, do_without, program
from tests.conftest import shared_folder
from tests.web.run_server import LAN_HOST
from tests.web.serving import Server
from tools.build_app import PYODIDE, build

# The first has no windows to build, so it opens a page in half the time.
_CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
_CHROMIUMS += ["google-chrome", "google-chrome-stable"]
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    # The first two would start two more pages for each device, for its address bar. This replaces
    # Playwright's own list, so the rest repeats what matters of that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,MediaRouter,PaintHolding,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,OptimizationHints",
    "--disable-gpu",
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
@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "hazard.db") as server:
        yield server


@pytest.fixture(scope="module")
def cheating(chromium, tmp_path_factory):
    """Honest to Ann, and patient enough for a slow machine."""
    db = tmp_path_factory.mktemp("cheating") / "hazard.db"
    with Server(db, cheating=True, reveal=PATIENCE) as server:
        yield server


@pytest.fixture(scope="session")
def app(chromium, tmp_path_factory):
    if not PYODIDE.is_dir():
        do_without("no Pyodide: run npm install")
    site = shared_folder(tmp_path_factory) / "app-site"
    if not site.exists():
        build((built := tmp_path_factory.mktemp("built")) / SUB_PATH)
        with suppress(OSError):  # Another worker has finished first.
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
