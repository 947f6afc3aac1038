"""The commands, in the order of `hazard --help`: playing, then records, then studies."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from hazard.cli.commands import (
    card,
    challenge,
    check_dice,
    hand,
    learn,
    odds,
    play,
    replay,
    review,
    ruin,
    rules,
    serve,
    simulate,
    verify,
)
from hazard.core.wording import printable

# Typer does not export the class that all its complaints share.
_UsageError: Any = typer.BadParameter.__base__


@contextmanager
def _escaped_usage_errors() -> Iterator[None]:
    """Escape control characters in Typer's errors, which repeat what was typed."""
    try:
        yield
    except _UsageError as error:
        error.message = printable(error.message)
        raise


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _escaped_usage_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _escaped_usage_errors():
            return super().invoke(ctx)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("learn")(learn.command)
app.command("play")(play.command)
app.command("challenge")(challenge.command)
app.command("serve")(serve.command)
app.command("rules")(rules.command)
app.command("card")(card.command)
app.command("replay")(replay.command)
app.command("review")(review.command)
app.command("verify")(verify.command)
app.command("odds")(odds.command)
app.command("hand")(hand.command)
app.command("ruin")(ruin.command)
app.command("simulate")(simulate.command)
app.command("check-dice")(check_dice.command)


@app.callback(invoke_without_command=True)
def quick_game(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Hazard, the old English dice game, for play money.

    With no command, a quick game starts: you against three bots.
    A newcomer is offered the lesson first.
    """
    if version:
        from importlib import metadata

        print(f"Hazard {metadata.version('hazard-dice')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from hazard.cli.terminal import path

        path.start()
