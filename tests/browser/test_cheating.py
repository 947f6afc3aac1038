import pytest
from playwright.sync_api import expect

from hazard.core.errors import FileError
from hazard.live.shaken.verifying import verify
from tests.browser.shaking import FLUSH, Game, alarm, explanation, mark, sent


def test_no_secret_is_revealed_while_a_move_is_open(cheating, device):
    game = Game(cheating, device, "unlocked")
    caster = game.open("unlocked")
    game.ready(caster)
    assert game.launch(caster)["verdict"]
    caster.page.evaluate(FLUSH)
    assert not sent(caster, "reveal")


@pytest.mark.parametrize(
    ("cheat", "cause", "in_record"),
    [
        ("faces", "not what the secrets make", "not these faces"),
        ("secret", "A secret was swapped", "not the one that was committed to"),
        ("list", "list of shakers was changed", "not the one that was committed to"),
        ("skip", "A throw was skipped", "attempt 2 is due, not 3"),
        ("void", "voided with no secret missing", "should have stood"),
        ("bare", "came with no proof", "no proofs"),
        # These leave a consistent record, so only a page that was there can tell.
        ("drop", "list of shakers was changed", None),
        ("reroll", "list of shakers was changed", None),
        ("call", "call of dice was changed", None),
        ("uncounted", "miscounted", None),
    ],
)
def test_a_dishonest_server_is_caught(cheating, device, cheat, cause, in_record):
    game = Game(cheating, device, cheat, calls=int(cheat == "call"))
    player = game.open(cheat)
    game.throw(player)
    expect(alarm(player)).to_contain_text(cause)
    if cheat == "skip":
        game.throw()
    if in_record:
        with pytest.raises(FileError, match=in_record):
            game.attempts()
    else:
        assert len(game.attempts()) == 1


def test_a_watcher_sees_a_failure_that_stays_and_the_record_shows_it(cheating, device):
    game = Game(cheating, device, "faces")
    watcher = game.open()
    game.throw()
    expect(alarm(watcher)).to_be_in_viewport(ratio=1)
    watcher.page.reload()
    expect(alarm(watcher)).to_contain_text("not what the secrets make")
    watcher.check_access()
    with watcher.page.expect_download() as download:
        explanation(watcher).get_by_role("link", name="Download the record").click()
    with pytest.raises(FileError, match="the secrets make"):
        verify(download.value.path().read_text(encoding="utf-8"), "record")


def test_a_page_says_so_when_blamed_for_a_secret_that_it_sent(cheating, device):
    game = Game(cheating, device, "blame")
    player = game.open("blame")
    game.throw(player)
    expect(mark(player)).to_have_text("Secret sent, not used 1 throw lost")
    expect(explanation(player)).to_contain_text("But this page did send its secret.")
    assert len(game.attempts()) == 1
