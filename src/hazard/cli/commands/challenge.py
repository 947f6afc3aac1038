"""`hazard challenge`: reach a goal within so many rounds."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from hazard.cli.showing import print_page
from hazard.report.page import Table


def command(
    name: Annotated[
        str | None,
        typer.Argument(
            help="A challenge's number or name, or daily. Without one, they are listed."
        ),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Where to save the record.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Make the dice repeatable.")] = None,
) -> None:
    """Play a challenge, and be scored on your decisions."""
    from hazard.cli.terminal import saves
    from hazard.match.game import Game

    if name is None:
        _list()
        return
    from hazard.cli.terminal.session import play

    play(Game.challenge(name, seed=seed).match.history, saves.begin(file), {}, resumed=False)


def _list() -> None:
    from hazard.cli.terminal.scores import best_scores
    from hazard.match.challenges import CHALLENGES, DAILY, daily

    scores, offered = best_scores(), {str(n): each for n, each in enumerate(CHALLENGES, 1)}
    offered[DAILY] = daily(date.today())
    rows = (
        (
            f"{key:>5}  {c.title}",
            f"{c.purse} into {c.goal}",
            c.rounds,
            c.rules.max_stake,
            scores.get(c.name, ""),
        )
        for key, c in offered.items()
    )
    print_page([Table(("Challenge", "Task", "Rounds", "Limit", "Your best"), rows)])
    print("\nTo play the first: hazard challenge 1")
