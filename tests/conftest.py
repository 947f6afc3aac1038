import gc
import os
import signal
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from hazard import Game, Rules
from tests.web.serving import Server

# The same examples on every run and machine, however slow it is.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    # With so much imported, each collection of garbage is slow.
    gc.set_threshold(50_000, 20, 20)
    # One folder of kernels for every worker and all that they start, and not the user's own.
    if "PYTEST_XDIST_WORKER" not in os.environ:
        kernels = TemporaryDirectory(prefix="kernels-", ignore_cleanup_errors=True)
        config.add_cleanup(kernels.cleanup)
        os.environ["NUMBA_CACHE_DIR"] = kernels.name


def pytest_collection_finish():
    gc.freeze()


def pytest_xdist_auto_num_workers():
    """One for each logical core. More is slower, as each starts its own browser and servers."""
    return min(os.cpu_count() or 1, 12)


def shared_folder(tmp_path_factory):
    """This run's temporary folder, the same for every worker."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that neither harms it nor needs other limits."""
    db = tmp_path_factory.mktemp("web") / "tables.sqlite"
    with Server(db) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def played():
    """Make a game from moves joined by semicolons. Ann, Bob and Cat sit with 100 each."""

    def make(script="", base="english", purses=None, **house_rules):
        purses = {"Ann": 100, "Bob": 100, "Cat": 100} if purses is None else purses
        game = Game(Rules.named(base, **house_rules), purses, real_dice=True)
        game.play(*(line for line in script.split(";") if line.strip()))
        return game

    return make


@pytest.fixture(autouse=True, scope="session")
def interruptible_children():
    """A shell's background job ignores Ctrl-C, and so would every process that the tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def strict_children(pytestconfig, tmp_path_factory):
    """Give every Python that the tests start our warning filters, which PYTHONWARNINGS cannot hold.

    It takes a module only by its whole name, and these are patterns.
    """
    lines = ["import warnings"]
    for each in pytestconfig.getini("filterwarnings"):
        action, message, category, module = each.split(":")
        lines.append(f"warnings.filterwarnings({action!r}, {message!r}, {category}, {module!r})")
    folder = tmp_path_factory.mktemp("site")
    (folder / "sitecustomize.py").write_text("\n".join(lines))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        yield
