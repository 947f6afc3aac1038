"""The other tests use Chromium. These show that the game also plays in Firefox and in WebKit."""

import pytest
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from hazard.core.rules import Rules
from hazard.records.money import show_amount
from tests.browser.device import PATIENCE
from tests.browser.engines import firefox, webkit
from tests.browser.tables import until
from tests.web.serving import Server, Table

pytestmark = pytest.mark.slow

NOTE_FAULTS = """window.faults = [];
addEventListener("error", ({message}) => faults.push(message));
addEventListener("unhandledrejection", ({reason}) => faults.push(`${reason}`));"""
SETTLED = ":not([disabled], [aria-disabled])"


@pytest.mark.filterwarnings(
    "ignore:setting remote_server_addr"
)  # Selenium's WebKit does so itself.
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_round_of_the_quick_game(engine, tmp_path):
    with engine() as browser, Server(tmp_path / "hazard.db") as server:
        wait = WebDriverWait(browser, PATIENCE, 0.05, [StaleElementReferenceException]).until

        def find(selector):
            return browser.find_element(By.CSS_SELECTOR, selector)

        browser.set_window_size(1200, 850)
        browser.get(server.url)
        wait(lambda _: find("#challenges button"))
        wait(lambda _: find(f"#quick{SETTLED}")).click()
        wait(lambda _: "/t/" in browser.current_url and find("#room").is_displayed())
        browser.execute_script(NOTE_FAULTS)
        table = Table(server, browser.current_url.rpartition("/")[2], None)

        lead = f"#lead button{SETTLED}"
        # A button that changes under a tap ignores it, so the tap is made until it tells.
        while (state := until(table, lambda state: state["awaited"]))["round"] == 1:
            wait(lambda _: table.state()["seq"] > state["seq"] or find(lead).click())

        assert "You: throw" in table.record()
        rules = Rules(money=state["about"]["rules"]["settings"]["money"])
        for name, purse in state["purses"].items():
            seat, sum_shown = f'#seats [data-key="{name}"] .purse', show_amount(purse, rules)
            wait(lambda _, seat=seat, sum_shown=sum_shown: find(seat).text == sum_shown)
        wait(lambda _: "%" in find("#odds").text and find("#chart svg").is_displayed())
        assert browser.execute_script("return faults") == []
        assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
