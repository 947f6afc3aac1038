"""Following a table: catching up, presence, and followers who go quiet."""

from tests.rooms.world import BETS


def test_a_snapshot_is_followed_by_every_change_in_order(table):
    pages = [table.page(), table.page()]
    table.play(*BETS)
    for page in pages:
        snapshot, *changes = page.heard()
        assert (snapshot["type"], snapshot["seq"]) == ("snapshot", 2)
        assert [(c["seq"], *c["moves"]) for c in changes] == list(enumerate(BETS, 3))


def test_a_place_too_far_behind_or_ahead_gets_a_snapshot(table):
    seq = table.play(*["Bob: buy 1"] * 30)["seq"]
    for after in (0, -5, seq + 1):
        assert [(m["type"], m["seq"]) for m in table.page(after=after).heard()] == [
            ("snapshot", seq)
        ]


def test_presence_outlasts_a_page_only_for_a_while(world, table):
    page = table.page("Bob")
    world.wait(60)
    page.close()
    assert [seat["present"] for seat in table.state()["seats"]] == [False, True]
    world.wait(13)
    assert not table.seat("Bob")["present"]


def test_a_follower_who_stops_reading_is_dropped_and_nobody_waits_for_them(make_world):
    table = make_world(limits={"queued_by_socket": 4}).table("Ann", "Bob")
    stalled, reader = table.page("Bob"), table.page()
    stalled.is_reading.clear()
    table.play(*["Ann: buy 1"] * 5)
    assert not stalled.dropped
    table.play("Ann: buy 1")
    assert (stalled.dropped, reader.moves()) == (True, ["Ann: buy 1"] * 6)
