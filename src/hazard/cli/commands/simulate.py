"""`hazard simulate`: a betting system, tried very many times."""

import re
from typing import Annotated

import typer

from hazard.bots.strategies import STRATEGIES
from hazard.cli.commands.options import (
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
from hazard.cli.output.formats import check_outputs
from hazard.core.wording import listed, printable
from hazard.play.legal import ordinary_stake, usual_purse
from hazard.text.dice import load_dice

_OWN_OPTION = re.compile(r"(.+),\s*(main|raise)=([0-9]{1,9})")


def command(
    purse: Annotated[
        int | None, chips_option("What the player starts with; by default, as in play.")
    ] = None,
    stake: Annotated[
        int | None, chips_option("The strategy's unit; by default, as in play.")
    ] = None,
    rounds: Annotated[int, count_option("The most rounds in one trial.")] = 200,
    trials: Annotated[int, count_option("How many trials; 1e6 is a million.")] = 100_000,
    strategies: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            metavar="NAME",
            help=f"{listed([*STRATEGIES, 'your own FILE.py:NAME'])}. Repeat it to compare; each"
            " may have its own options, as in flat,main=5,raise=2.",
        ),
    ] = None,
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
    plot: PlotOption = None,
) -> None:
    """Try a betting system over many trials.

    The table limit is a rule: --set max_stake=500.
    """
    if cluster is not None:
        import distributed  # noqa: F401  Its extra includes the other, so it is asked for first.

    from hazard.analysis.simulator.plan import Plan
    from hazard.analysis.simulator.simulation import fresh_seed
    from hazard.bots.loading import load_strategy
    from hazard.cli.commands.simulate_runs import play_and_report, quiet_strategies

    check_outputs(as_json, as_csv, plot)
    chosen, loaded = chosen_rules(rules, settings), load_dice(dice)
    purse, seed = purse or usual_purse(chosen), fresh_seed() if seed is None else seed
    plans = {}
    for words in strategies or ["flat"]:
        name, own = _split(words)
        with quiet_strategies():
            strategy = load_strategy(name)
        plans[printable(words)] = Plan(
            rules=chosen,
            dice=loaded,
            strategy=strategy,
            purse=purse,
            stake=stake or ordinary_stake(chosen, purse),
            rounds=rounds,
            trials=trials,
            seed=seed,
            side=side,
            goal=goal,
            stop_loss=stop_loss,
            main=own.get("main", main),
            raise_by=own.get("raise", raise_by),
        )
    form = "json" if as_json else "csv" if as_csv else "page"
    play_and_report(plans, engine=engine, threads=threads, address=cluster, form=form, plot=plot)


def _split(words: str) -> tuple[str, dict[str, int]]:
    """A strategy's name, and the options that follow it."""
    own = {}
    while found := _OWN_OPTION.fullmatch(words):
        words, own[found[2]] = found[1], int(found[3])
    return words, own
