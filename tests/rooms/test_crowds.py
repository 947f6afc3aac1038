"""Watchers never keep a player from the table."""

from contextlib import closing

import pytest

from hazard import HazardError
from tests.rooms.world import World, refusal


@pytest.fixture(params=[{"sockets_by_table": 3}, {"sockets": 3}], ids=["table", "server"])
def full(request):
    with closing(World({"sockets_by_token": 2} | request.param)) as world:
        table = world.table("Ann", "Bob")
        yield table, [table.page() for _ in range(3)]


def turned_away(page):
    if not page.dropped:
        return False
    with pytest.raises(HazardError, match="at most"):
        page.close()
    return True


def test_a_player_gets_in_where_another_watcher_does_not(full):
    table, watchers = full
    extra, bob, own_pages = table.page(), table.page("Bob"), [table.page("Ann") for _ in range(3)]
    table.world.wait(3)
    assert [turned_away(page) for page in (extra, bob, *own_pages)] == [1, 0, 0, 0, 1]
    table.play("Ann: stake 10")
    assert [page.moves() for page in (bob, *watchers)] == [["Ann: stake 10"]] * 4


def test_watchers_who_keep_trying_make_way_for_the_newest():
    with closing(World({"sockets_by_table": 2})) as world:
        table = world.table("Ann", "Bob")
        pages, bob = [table.page() for _ in range(9)], table.page("Bob")
        assert [turned_away(page) for page in pages] == [0, 0, 1, 1, 1, 1, 1, 0, 0]
        world.wait(3)
        assert [turned_away(page) for page in (*pages[-2:], bob)] == [1, 1, 0]


def test_one_address_cannot_take_every_socket_even_with_tokens():
    with closing(World({"sockets_by_address": 2})) as world:
        table = world.table("Ann", "Bob")
        pages = [table.page("Ann") for _ in range(2)]
        assert refusal(table.page, "Ann") == "too-many"
        assert table.page("Bob", client="elsewhere").heard("presence")
        pages[0].close()
        assert table.page("Ann").heard("presence")


def test_a_leavers_pages_count_as_watchers():
    with closing(World({"sockets_by_table": 2})) as world:
        table = world.table("Ann", "Bob", "Cat")
        table.page("Cat"), table.page("Cat")
        table.play("Cat: leave")
        extra = table.page()
        world.wait(3)
        assert turned_away(extra)
