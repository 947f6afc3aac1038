import io
import sys
from dataclasses import dataclass

import pytest

from hazard.cli.app import main


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def prose(self):
        """The output without its line wrapping."""
        return " ".join(self.out.split())


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def hazard(monkeypatch, capsys):
    """Run the command in this process, with these lines on its standard input."""

    def run(*arguments, typed=()):
        data = typed if isinstance(typed, bytes) else "".join(f"{x}\n" for x in typed).encode()
        monkeypatch.setattr(sys, "argv", ["hazard", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        code = stopped.value.code
        return Result(1, out, err + code) if isinstance(code, str) else Result(code or 0, out, err)

    return run
