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
    if name is None:
        _list()
        return
    from hazard.cli.terminal import path

    path.challenge(name, file, seed)


def _list() -> None:
    from hazard.cli.terminal.scores import best_scores, next_challenge
    from hazard.match.challenges import on_offer

    scores, offered = best_scores(), on_offer(date.today())
    next_key = next_challenge(offered)
    rows = (
        (
            f"{key:>5}  {c.title}",
            f"{c.purse} into {c.goal}",
            c.rounds,
            c.rules.max_stake,
            "<- next" if key == next_key else scores.get(c.name, ""),
        )
        for key, c in offered.items()
    )
    print_page([Table(("Challenge", "Task", "Rounds", "Limit", "Your best"), rows)])
    done = f"Done: {sum(each.name in scores for each in offered.values())} of {len(offered)}."
    onward = f"To play the next: hazard challenge {next_key}"
    print(f"\n{done} {onward if next_key else 'There is a new daily tomorrow.'}")
