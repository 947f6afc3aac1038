"""The commands, in the order of `hazard --help`. Each is the `command` of the module so named."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from hazard.core.wording import printable

_PLAYING = ("learn", "play", "challenge", "serve", "rules", "card")
_RECORDS = ("replay", "review", "verify")
_STUDIES = ("odds", "hand", "ruin", "simulate", "check-dice")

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
for _name in (*_PLAYING, *_RECORDS, *_STUDIES):
    app.command(_name)(import_module(f"{__name__}.{_name.replace('-', '_')}").command)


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
