import re

from playwright.sync_api import expect

from hazard.core.rules import RULE_SETS
from tests.browser.device import DESKTOP, PHONE

WORDIEST = (
    "english&set=main=thrown&set=missed_main=out&set=stakes=bank&set=bank_cut=37"
    "&set=odds=gazette&set=max_stake=1000&set=crabs_count=false&set=dice_calls=3"
)


def test_each_card_prints_on_one_page(server, device):
    reader = device(f"{server.url}/api/choices")
    for rules in (*RULE_SETS, WORDIEST):
        reader.page.goto(f"{server.url}/card?rules={rules}")
        for words in server.client.get(f"/api/rules?rules={rules}").json()["sections"].values():
            expect(reader.text(words)).to_be_visible()
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", reader.page.pdf(format=paper))) == 1, rules


def test_a_card_gives_the_first_throws_and_the_odds(server, device):
    reader = device(f"{server.url}/card?rules=english&set=mains=7")
    first_throw = "7 lose lose chance chance chance win chance chance chance win lose"
    expect(reader.role("row", first_throw)).to_be_visible()
    expect(reader.role("row", "7 2 to 1 3 to 2 6 to 5 6 to 5 3 to 2 2 to 1")).to_be_visible()
    for _ in reader.screens(PHONE, DESKTOP):
        reader.check_access()
    assert reader.weight(server) < 150_000


def test_a_card_says_what_its_house_rules_change_or_that_they_are_unknown(place, device):
    reader = device(f"{place.url}/card?rules=english&set=odds=none", excused=["422"])
    expect(reader.text("House rule: there are no raises.")).to_be_visible()
    expect(reader.text("raises at fair odds")).to_be_hidden()

    reader.page.goto(f"{place.url}/card?rules=poker")
    expect(reader.role("alert")).to_contain_text('There is no rule set "poker"')
    expect(reader.button("Print this card")).to_be_hidden()


def test_the_card_and_the_odds_lead_back_to_their_game(at_table):
    table, ann = at_table("Bob")
    for link in ("#menu .card-link", "#odds-link"):
        ann.page.locator(link).evaluate("(link) => location.assign(link.href)")
        ann.role("link", "Back to the game").click()
        expect(ann.role("region", "Your move")).to_be_visible()
        assert ann.page.url.endswith(f"/t/{table.id}")
