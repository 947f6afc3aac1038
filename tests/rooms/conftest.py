from contextlib import ExitStack, closing

import pytest

from tests.rooms.world import World


@pytest.fixture
def make_world():
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(closing(World(**settings)))


@pytest.fixture
def world(make_world):
    return make_world()


@pytest.fixture
def table(world):
    return world.table("Ann", "Bob", turn_timer=0)


@pytest.fixture
def real(world):
    """A table with real dice, whose throws a test can choose."""
    return world.table("Ann", "Bob", dice="real")
