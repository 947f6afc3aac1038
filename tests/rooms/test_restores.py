"""Shaken dice at a table that has gone back to a backup."""

from copy import deepcopy

import pytest

from tests.rooms.world import BETS, refusal


@pytest.fixture
def shaken(world):
    table = world.table("Ann", "Bob", dice="shaken")
    table.play(*BETS)
    return table


def restore(world, backup):
    world.restart()
    world.store.tables, world.store.outcomes = backup, {}


def test_a_published_secret_is_not_used_again(world, shaken):
    backup = deepcopy(world.store.tables)
    shaken.play("Ann: throw")
    published = shaken.ask("proof", 1)["secrets"]
    restore(world, backup)
    shaken.play("Ann: throw")
    assert shaken.ask("proof", 1)["secrets"]["255"] != published["255"]


def test_dice_in_the_air_can_be_neither_thrown_again_nor_called_by_one_who_knows(world, shaken):
    world.start(shaken.request("Ann", "throw"))
    backup = deepcopy(world.store.tables)
    world.wait(2)
    published = shaken.ask("proof", 1)
    restore(world, backup)
    assert refusal(shaken.move, "Bob", "call-dice") == "not-in-the-air"
    world.wait(2)
    assert shaken.ask("proof", 1) == published
