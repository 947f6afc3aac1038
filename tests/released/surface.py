"""The public surface, as lines of `name: fact`.

surface.txt is this module's output at the latest release, commit 799acb6. Never edit it to make a
test pass. At the next release, once the tests pass, run:

    python -m tests.released.surface > tests/released/surface.txt
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.released import names, replies
from tests.web.serving import Server


def gather(folder):
    facts = dict([*names.python(), *names.commands(), *replies.of_commands(folder)])
    with Server(folder / "db", air=600, reveal=0.05, betting=600) as server:
        facts.update(names.routes(server.client.get("/openapi.json").json()))
        facts.update(replies.of_server(server))
    return facts


def read(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return dict(line.split(": ", 1) for line in lines if line and not line.startswith("#"))


def written(facts):
    return "\n".join(f"{name}: {fact}" for name, fact in sorted(facts.items()))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print(written(gather(Path(scratch))))
