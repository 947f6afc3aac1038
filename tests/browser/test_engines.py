"""The other tests use Chromium. These show that the game also plays in Firefox and in WebKit."""

import re

import pytest
from selenium.common import NoSuchWindowException, StaleElementReferenceException
from selenium.webdriver.common.by import By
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

NOTE_FAULTS = """window.faults = [];
addEventListener("error", ({message}) => faults.push(message));
addEventListener("unhandledrejection", ({reason}) => faults.push(`${reason}`));"""
# WebKit's driver raises the second if a frame moves to another page while it is being read.
CHANGING = [StaleElementReferenceException, NoSuchWindowException]
SETTLED = ":not([disabled], [aria-disabled])"


class Window:
    """A Selenium browser, with as much of a Playwright tab as `App` uses."""

    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, STARTING, 0.1, CHANGING).until
        driver.set_window_size(1200, 850)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def evaluate(self, function, value):
        script = f"const {{ hazardShell }} = top; return ({function})(arguments[0])"
        return self.driver.execute_script(script, value)

    def open_app(self, url):
        self.driver.get(url)
        # WebKit's driver loses a frame that is entered before its first page has come.
        words = "return frames[0].document.body?.innerText ?? ''"
        self.wait(lambda _: "Ready to play offline." in self.driver.execute_script(words))
        self.driver.switch_to.frame(self.find("#page"))


@pytest.fixture(params=[firefox, webkit])
def window(request):
    with request.param() as driver:
        yield Window(driver)


def play_a_round(window, place):
    """Start the quick game from the front page, and see that the page agrees with the table."""
    wait, find, run = window.wait, window.find, window.driver.execute_script
    wait(lambda _: find("#challenges button"))
    wait(lambda _: find(f"#quick{SETTLED}")).click()
    wait(lambda _: find("#room").is_displayed())
    run(NOTE_FAULTS)
    table = Table(place, re.split("[/=]", run("return location.href"))[-1], None)

    lead = f"#lead .primary{SETTLED}"
    # A button that changes under a tap ignores it, so the tap is made until it tells.
    while (state := until(table, lambda state: state["awaited"]))["round"] == 1:
        wait(lambda _: table.state()["seq"] > state["seq"] or find(lead).click())

    assert "You: throw" in table.record()
    rules = Rules(money=state["about"]["rules"]["settings"]["money"])
    for name, purse in state["purses"].items():
        seat, sum_shown = f'#seats [data-key="{name}"] .purse', show_amount(purse, rules)
        wait(lambda _, seat=seat, sum_shown=sum_shown: find(seat).text == sum_shown)
    wait(lambda _: "%" in find("#odds").text and find("#chart svg").is_displayed())
    assert run("return faults") == []
    assert run("return document.documentElement.scrollWidth <= innerWidth")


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
