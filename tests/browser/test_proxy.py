"""The pages behind a proxy that adds TLS, on another port and under a sub-path."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.nginx import free_port, nginx
from tests.browser.party import Party, open_table
from tests.web.run_server import LAN_HOST
from tests.web.serving import Server

pytestmark = pytest.mark.slow


@pytest.fixture
def proxied(chromium, tmp_path):
    """A server, and the address at which people reach it."""
    port = free_port()
    url = f"https://{LAN_HOST}:{port}/hazard/"
    with Server(tmp_path / "hazard.db", url=url) as server, nginx(port, server.port):
        yield server, url


def follow_to_new_tab(link):
    with link.page.expect_popup() as opened:
        link.click()
    return opened.value


def test_an_evening_behind_nginx(proxied, device):
    server, url = proxied
    ann = open_table(device, url.removesuffix("/"))
    ann.button("Invite").click()
    expect(ann.role("textbox", "The link")).to_have_value(invitation := ann.page.url)
    assert re.fullmatch(re.escape(url) + r"t/\w+", invitation)
    ann.page.keyboard.press("Escape")

    bob = device(invitation)
    bob.role("textbox", "Your name").fill("Bob")
    bob.button("Sit down").click()
    party = Party(server, {"Ann": ann, "Bob": bob})
    party.until(lambda state: len(state["seats"]) == 2)
    party.finish_round()
    party.check_pages()

    odds = follow_to_new_tab(bob.role("link", "See all the odds"))
    expect(odds.get_by_text("the caster wins 244/495")).to_be_visible()
    expect(odds.get_by_role("link", name="Back to the game")).to_have_attribute("href", invitation)
    odds.reload()  # Its address no longer names the table, so that it can be passed on.
    odds.get_by_role("link", name="Front page").click()
    expect(odds.get_by_role("link", name=re.compile("Ann, Bob"))).to_have_attribute(
        "href", invitation
    )
    bob.button("Table").click()
    card = follow_to_new_tab(bob.role("link", "Print the rules card"))
    expect(card.get_by_role("heading", name="Hazard English rules")).to_be_visible()
    card.get_by_role("link", name="Back to the game").click()
    expect(card).to_have_url(invitation)
    bob.button("Change device: Bob").click()
    expect(bob.role("textbox", "The link")).to_have_value(re.compile(f"^{invitation}#"))

    ann.button("Table").click()
    ann.button("End the game").click()
    ann.button("Yes, end it").click()
    reckoning = ann.page.locator("#ending")
    with ann.page.expect_download() as download:
        reckoning.get_by_role("link", name="Download the record").click()
    assert download.value.url.startswith(url)
    assert download.value.path().read_text(encoding="utf-8") == party.record()
    reckoning.get_by_role("button", name="Rematch").click()
    ann.page.wait_for_url(lambda now: now != invitation)
    expect(ann.role("list", "Players")).to_contain_text("Bob")
    ann.role("link", "Hazard").click()
    expect(ann.page).to_have_url(url)

    # The first is the address as Ann typed it, which nginx completes.
    assert {path for path in ann.paths | bob.paths if not path.startswith("/hazard/")} == {
        "/hazard"
    }
