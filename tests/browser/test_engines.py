"""The other tests use Chromium. These show that the game also plays in Firefox and in WebKit."""

import re

import pytest
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.ui import WebDriverWait

from hazard.core.rules import Rules
from hazard.records.money import show_amount
from tests.browser.app import STARTING, App
from tests.browser.engines import firefox, webkit
from tests.browser.tables import until
from tests.web.serving import Server, Table

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's WebKit does so.
]

NOTE_FAULTS = """page.faults = [];
page.addEventListener("error", ({message}) => page.faults.push(message));
page.addEventListener("unhandledrejection", ({reason}) => page.faults.push(`${reason}`));"""
LOOK = """const found = page.document.querySelector(arguments[0]);
const { x, y, width, height } = found?.getBoundingClientRect() ?? {};
return width ? { text: found.innerText, x: x + width / 2, y: y + height / 2 } : {};"""
SETTLED = ":not([disabled], [aria-disabled])"


class Window:
    """A Selenium browser. It stays outside the app's frame, which WebKit's driver keeps losing."""

    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, STARTING, 0.1).until
        driver.set_window_size(1200, 850)

    def run(self, script, *values):
        return self.driver.execute_script(f"const page = frames[0] ?? window; {script}", *values)

    def evaluate(self, function, value):
        """As a Playwright tab does, for `App`."""
        return self.run(f"return ({function})(arguments[0])", value)

    def look(self, selector):
        """The text and the middle of an element, if it is shown."""
        return self.run(LOOK, selector)

    def wait_for(self, selector, text):
        self.wait(lambda _: self.look(selector).get("text") == text)

    def tap(self, selector):
        """Click with the pointer, and say if there was anything to click."""
        if place := self.look(selector):
            actions = ActionBuilder(self.driver, duration=0)
            actions.pointer_action.move_to_location(int(place["x"]), int(place["y"])).click()
            actions.perform()
        return bool(place)

    def open_app(self, url):
        self.driver.get(url)
        self.wait_for("#offline", "Ready to play offline.")


@pytest.fixture(params=[firefox, webkit])
def window(request):
    with request.param() as driver:
        yield Window(driver)


def play_a_round(window, place):
    """Start the quick game from the front page, and see that the page agrees with the table."""
    wait, look, run = window.wait, window.look, window.run
    wait(lambda _: look("#challenges button"))
    wait(lambda _: window.tap(f"#quick{SETTLED}"))
    wait(lambda _: look("#room"))
    run(NOTE_FAULTS)
    table = Table(place, re.split("[/=]", run("return page.location.href"))[-1], None)

    def moved_on(state):
        return table.state()["seq"] > state["seq"]

    lead = f"#lead .primary{SETTLED}"
    # A button that changes under a tap ignores it, so the tap is made until it tells.
    while (state := until(table, lambda state: state["awaited"]))["round"] == 1:
        wait(lambda _: moved_on(state) or (window.tap(lead) and moved_on(state)))

    assert "You: throw" in table.record()
    rules = Rules(money=state["about"]["rules"]["settings"]["money"])
    for name, purse in state["purses"].items():
        window.wait_for(f'#seats [data-key="{name}"] .purse', show_amount(purse, rules))
    wait(lambda _: "%" in look("#odds").get("text", "") and look("#chart svg"))
    assert run("return page.faults") == []
    assert run("return page.document.documentElement.scrollWidth <= page.innerWidth")


def test_a_round_at_a_server(window, tmp_path):
    with Server(tmp_path / "hazard.db") as server:
        window.driver.get(server.url)
        play_a_round(window, server)


def test_a_round_in_the_app_with_its_host_gone(window, app):
    with App(app.site) as own:
        own.tab = window
        window.open_app(f"{own.url}/")
    window.open_app(f"{own.url}/")
    play_a_round(window, own)
