"""`hazard play`: a game in the terminal."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from hazard.cli.commands.options import (
    BotOption,
    DiceOption,
    RulesOption,
    SetOption,
    chips_option,
    count_option,
)
from hazard.core.errors import HazardError
from hazard.core.names import YOU
from hazard.core.rules import SEATS
from hazard.core.wording import printable, quote
from hazard.exact.outcomes import dice_for_play
from hazard.match import new_game
from hazard.match.bot import FOLLOWERS, InCharacter, kind_of
from hazard.match.characters import NAMESAKE, OWN, follower_of
from hazard.match.finding import load_player
from hazard.match.loading import load_strategy
from hazard.match.players import Player
from hazard.records.settings import load_rules
from hazard.records.setup import Setup


def command(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="The record to save to, or to resume. By default it is kept in your data folder.",
            show_default=False,
        ),
    ] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    players: Annotated[
        list[str] | None,
        typer.Option("--player", metavar="NAME", help="Someone at this keyboard. Repeats."),
    ] = None,
    bots: Annotated[
        int | None,
        typer.Option(
            min=0, max=SEATS, metavar="N", help="How many bots. Three join a lone player."
        ),
    ] = None,
    strategies: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            metavar="NAME",
            help="Seat a bot that stakes by a strategy, or by your own FILE.py:NAME. Repeats.",
        ),
    ] = None,
    named_bots: BotOption = None,
    purse: Annotated[int | None, chips_option("Each player's purse.")] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Make the dice and the bots repeatable.")
    ] = None,
    real_dice: Annotated[
        bool, typer.Option("--real-dice", help="Keep score for dice on a real table.")
    ] = False,
    dice: DiceOption = "fair",
    resume: Annotated[
        bool, typer.Option("--resume", help="Carry on the latest game, or the one in FILE.")
    ] = False,
    rounds: Annotated[
        int | None,
        count_option("Play so many rounds. With no --player, the bots play by themselves."),
    ] = None,
    turns: Annotated[
        int | None, count_option("Play until the box has been round the table so many times.")
    ] = None,
    target: Annotated[int | None, chips_option("Play until someone has this purse.")] = None,
    no_rebuy: Annotated[
        bool, typer.Option("--no-rebuy", help="Whoever runs out of chips is out of the game.")
    ] = False,
) -> None:
    """Play against bots, or with friends at one keyboard.

    Without --rounds, --turns or --target, the game goes on until you quit.
    """
    from hazard.cli.terminal import saves
    from hazard.cli.terminal.path import offer_challenge
    from hazard.cli.terminal.session import play

    guests = _guests(strategies or [], named_bots or [])
    # An older record has no mark.
    by_kind = {name: bot for kind, bot in guests for name in (kind, kind.removesuffix(NAMESAKE))}
    ending = Setup(rounds=rounds, turns=turns, target=target)
    if resume:
        if (
            real_dice
            or no_rebuy
            or dice != "fair"
            or any(each is not None for each in (rules, settings, players, bots, purse, seed))
        ):
            raise HazardError(
                "bad-options",
                "a resumed game keeps its rules, players and dice; only its ending can be changed",
            )
        history, save = saves.reopen(file)
        with closing(save):
            new_game.require_guests(history, by_kind)
            history = new_game.with_ending(history, ending)
            is_finished = play(history, save, by_kind, resumed=True)
        if is_finished and (played := Setup.of(history.entries).challenge):
            offer_challenge(played)
        return
    people = players or ([] if rounds else [YOU])
    if real_dice and not people:
        raise HazardError("bad-options", "bots cannot throw real dice; add --player NAME")
    if bots is None:
        bots = 0 if len(people) > 1 else max(0, new_game.USUAL_BOTS + (not people) - len(guests))
    chosen = load_rules(new_game.USUAL_RULES if rules is None else rules, settings or ())
    setup = replace(
        ending,
        dice="real" if real_dice else "box",
        loaded=dice_for_play(chosen, dice, real_dice),
        seed=seed,
        buy_in=purse,
        rebuy=not no_rebuy,
    )
    history = new_game.open_game(chosen, setup, people, bots, [kind for kind, _ in guests])
    play(history, saves.begin(file), by_kind)


def _guests(strategies: list[str], bots: list[str]) -> list[tuple[str, Player]]:
    """Each bot that was asked for, with the character by which alone its record will know it."""
    players: list[Player] = [InCharacter(follower_of(load_strategy(each))) for each in strategies]
    guests, first = [], dict[str, str]()
    for player, words in zip([*players, *map(load_player, bots)], strategies + bots, strict=True):
        kind = kind_of(player)
        guests.append((kind + NAMESAKE * (kind in FOLLOWERS and ":" in words), player))
        other = first.setdefault(kind, words)
        if other != words and ":" in other + words:  # A built-in may be spelt in several ways.
            raise HazardError(
                "bad-options",
                f"{printable(other)} and {printable(words)} are both functions called"
                f" {quote(kind.removeprefix(OWN))}; rename one, as a record keeps only that name",
            )
    return guests
