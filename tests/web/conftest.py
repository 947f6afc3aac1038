import pytest


@pytest.fixture
def table(server):
    return server.table("Ann", "Bob", turn_timer=0)


@pytest.fixture
def real(server):
    """A table with real dice, whose throws a test can choose."""
    return server.table("Ann", "Bob", dice="real")
