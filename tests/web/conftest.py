import pytest

from tests.web.serving import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that neither harms it nor needs other limits."""
    db = tmp_path_factory.mktemp("web") / "tables.sqlite"
    with Server(db, limits={"present_for": 0.4}) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def table(server):
    return server.table("Ann", "Bob", turn_timer=0)


@pytest.fixture
def real(server):
    """A table with real dice, whose throws a test can choose."""
    return server.table("Ann", "Bob", dice="real")
