"""The `hazard` command, and the one place where errors become messages."""

import sys
from typing import Annotated

import typer

from hazard.cli import check_dice, hand, odds, play, replay, ruin, rules, serve, simulate, verify
from hazard.cli.streams import prepare_streams
from hazard.core.errors import HazardError

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("play")(play.command)
app.command("serve")(serve.command)
app.command("rules")(rules.command)
app.command("replay")(replay.command)
app.command("verify")(verify.command)
app.command("odds")(odds.command)
app.command("ruin")(ruin.command)
app.command("hand")(hand.command)
app.command("check-dice")(check_dice.command)
app.command("simulate")(simulate.command)

_EXTRAS = dict.fromkeys(
    ("cloudpickle", "cycler", "matplotlib", "numba", "numpy", "scipy"), "analysis"
) | {"distributed": "cluster"}


@app.callback(invoke_without_command=True)
def quick_game(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Hazard, the old English dice game, for play money.

    With no command, a game starts at once: you against three bots.
    For other rules or players, see hazard play --help.
    """
    if version:
        from importlib import metadata

        print(f"Hazard {metadata.version('hazard-dice')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.command()


def main() -> None:
    """Run the command line."""
    prepare_streams()
    try:
        app(prog_name="hazard")
    except HazardError as error:
        sys.exit(f"hazard: {error}")
    except ModuleNotFoundError as error:
        extra = _EXTRAS.get((error.name or "").partition(".")[0])
        if extra is None:
            raise
        sys.exit(
            f"hazard: this needs the {extra} extra, since {error.name} is missing. In a clone of"
            f' Hazard, run: {sys.executable} -m pip install ".[{extra}]"'
        )
    except OSError as error:
        sys.exit(
            f"hazard: {error.strerror or error}" + (f": {error.filename}" * bool(error.filename))
        )
