"""`hazard simulate`: a betting system, tried very many times."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from typing import Annotated

import typer

from hazard.cli.commands.options import (
    BotOption,
    CsvOption,
    DiceOption,
    JsonOption,
    MainOption,
    PlotOption,
    RulesOption,
    SetOption,
    SideOption,
    chips_option,
    chosen_rules,
    count_option,
)
from hazard.cli.showing import Output, quiet_strategies
from hazard.core.errors import HazardError
from hazard.core.moves import check_amount
from hazard.core.wording import did_you_mean, listed, printable, quote
from hazard.exact.outcomes import dice_for_play
from hazard.match.bot import InCharacter
from hazard.match.characters import CHARACTERS
from hazard.match.finding import load_player
from hazard.match.loading import load_strategy, name_of
from hazard.match.players import Player, following
from hazard.match.strategies import STRATEGIES
from hazard.records.amounts import ordinary_stake, usual_purse
from hazard.records.dice import load_dice
from hazard.records.money import parse_amount
from hazard.records.notation import tidy

_OWN_OPTIONS = ("stake", "main", "raise")
_COMMA = re.compile(r",(?![0-9])")  # Not the one in 1,000.


def command(
    purse: Annotated[
        int | None, chips_option("What the player starts with; by default, as in play.")
    ] = None,
    stake: Annotated[
        int | None, chips_option("The strategy's unit; by default, as in play.")
    ] = None,
    rounds: Annotated[int, count_option("The most rounds in one trial.")] = 200,
    trials: Annotated[
        int | None, count_option("How many trials: 100,000, or 1,000 at a table. 1e6 is a million.")
    ] = None,
    strategies: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            metavar="NAME",
            help=f"{listed([*STRATEGIES, 'your own FILE.py:NAME'])}. Repeat it to compare; each"
            " may have its own options, as in flat,stake=5,main=5,raise=2.",
        ),
    ] = None,
    table: Annotated[
        bool,
        typer.Option(
            "--table", help="Seat each --strategy and --bot together, with finite purses."
        ),
    ] = False,
    bots: BotOption = None,
    side: SideOption = "caster",
    goal: Annotated[int | None, chips_option("Stop with this purse or more.")] = None,
    stop_loss: Annotated[int | None, chips_option("Stop once this much is lost.")] = None,
    main: MainOption = None,
    raise_by: Annotated[
        int, typer.Option("--raise", metavar="N", help="Raise, or lay, N stakes on every chance.")
    ] = 0,
    rules: RulesOption = None,
    settings: SetOption = None,
    dice: DiceOption = "fair",
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat a run exactly.")] = None,
    threads: Annotated[int | None, count_option("Use at most so many cores.")] = None,
    engine: Annotated[
        bool, typer.Option("--engine", help="Play every throw through the real engine, slowly.")
    ] = False,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Hand the trials to a Dask scheduler.")
    ] = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    each_trial: Annotated[
        bool, typer.Option("--each-trial", help="Print every trial's result as CSV instead.")
    ] = False,
    plot: PlotOption = None,
) -> None:
    """Try a betting system over many trials.

    The table limit is a rule: --set max_stake=500.
    """
    if cluster is not None:
        import distributed  # noqa: F401  Its extra includes the other, so it is asked for first.

    from hazard.analysis.runner.plan import seed_or_fresh
    from hazard.analysis.simulator.plan import USUAL_TRIALS, Plan
    from hazard.analysis.tables.trials import USUAL_TABLE_TRIALS, TablePlan
    from hazard.cli.commands.simulate_runs import play_and_show

    if each_trial and as_json:
        raise HazardError("bad-options", "--each-trial prints CSV, so it does not go with --json")
    if bots and not table:
        raise HazardError("bad-options", "a --bot needs others to play with; add --table")
    output = Output(as_json, as_csv or each_trial, plot)
    chosen, loaded = chosen_rules(rules, settings), load_dice(dice)
    purse, seed = purse or usual_purse(chosen), seed_or_fresh(seed)

    def at_table() -> TablePlan:
        lone = {"--side": side != "caster", "--goal": goal, "--stop-loss": stop_loss}
        _refuse_at_table(lone | {"--main": main, "--raise": raise_by, "--each-trial": each_trial})
        return TablePlan(
            rules=chosen,
            dice=dice_for_play(chosen, loaded, real=False),
            seats=tuple(_seats(strategies or [], bots or [], stake)),
            purse=purse,
            rounds=rounds,
            trials=trials or USUAL_TABLE_TRIALS,
            seed=seed,
        )

    def alone(words: str) -> Plan:
        name, own = _split(words)
        return Plan(
            name=printable(words),
            method="engine" if engine else "compiled",
            rules=chosen,
            dice=loaded,
            strategy=load_strategy(name),
            purse=purse,
            stake=own.get("stake") or stake or ordinary_stake(chosen, purse),
            rounds=rounds,
            trials=trials or USUAL_TRIALS,
            seed=seed,
            side=side,
            goal=goal,
            stop_loss=stop_loss,
            main=own.get("main", main),
            raise_by=own.get("raise", raise_by),
            each_trial=each_trial,
        )

    with quiet_strategies():
        plans = [at_table()] if table else [*map(alone, dict.fromkeys(strategies or ["flat"]))]
    play_and_show(plans, output, threads, cluster)


def _seats(
    strategies: list[str], bots: list[str], stake: int | None
) -> Iterator[tuple[str, Player]]:
    """Each seat's label and player. With none named, the four characters sit."""
    for words in strategies:
        name, own = _split(words)
        _refuse_at_table({f"{key}=": key != "stake" for key in own})
        label = printable(words.rpartition(":")[2])
        yield label, following(name, stake=own.get("stake") or stake)
    for words in bots if bots or strategies else CHARACTERS:
        player = load_player(words)
        if isinstance(player, InCharacter) and player.character.unit is None:
            player = InCharacter(replace(player.character, unit=stake))
        yield name_of(player), player


def _refuse_at_table(options: Mapping[str, object]) -> None:
    if given := [name for name, value in options.items() if value]:
        cause = f"{listed(given, 'and')} cannot go with --table, where each player decides"
        raise HazardError("bad-options", f"{cause}; write your own for --bot")


def _split(words: str) -> tuple[str, dict[str, int]]:
    """A strategy's name, and the options that follow it. A file's path may have commas."""
    path, colon, rest = words.rpartition(":")
    name, *options = (part.strip() for part in _COMMA.split(rest))
    own: dict[str, int] = {}
    for option in filter(None, options):
        key, _, value = (part.strip() for part in option.partition("="))
        try:
            own[key] = _own_option(key, value, own)
        except HazardError as error:
            raise HazardError(error.code, f"in --strategy {quote(words)}, {error}") from error
    return path + colon + name, own


def _own_option(key: str, value: str, given: Container[str]) -> int:
    if key not in _OWN_OPTIONS:
        raise HazardError(
            "bad-options", f"there is no option {quote(key)}; {did_you_mean(key, _OWN_OPTIONS)}"
        )
    if key in given:
        raise HazardError("bad-options", f"{key} is given twice")
    if key == "stake" and value:
        check_amount(chips := parse_amount(tidy(value)))
        return chips
    if not re.fullmatch("[0-9]{1,9}", value):
        raise HazardError("bad-options", f"{key} needs a whole number, as in {key}=5")
    return int(value)
