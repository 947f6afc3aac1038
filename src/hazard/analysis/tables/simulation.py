"""Trying a table of players many times."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import fields
from functools import partial

from hazard.analysis.runner.plan import BasePlan, seed_or_fresh
from hazard.analysis.runner.run import Progress, Run
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.simulator.vetting import require_purity
from hazard.analysis.tables.results import TableSimulation, summarise
from hazard.analysis.tables.trials import USUAL_TABLE_TRIALS, TablePlan, TableTotals, play_evenings
from hazard.exact.outcomes import dice_for_play
from hazard.match.characters import CHARACTERS
from hazard.match.finding import load_player
from hazard.match.loading import name_of
from hazard.match.players import Player
from hazard.match.strategies import STRATEGIES
from hazard.records.amounts import usual_purse
from hazard.records.dice import DiceLike
from hazard.records.settings import RulesLike, load_rules


def simulate_table(
    rules: RulesLike = "english",
    players: Sequence[Player | str] = tuple(CHARACTERS),
    *,
    purse: int | None = None,
    rounds: int = 200,
    trials: int = USUAL_TABLE_TRIALS,
    dice: DiceLike = "fair",
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> TableSimulation:
    """Play `trials` evenings of at most `rounds` each. The first of the `players` has the box.

    It runs in this thread unless given an `executor`; a seed gives the same result on any.
    """
    rules = load_rules(rules)
    plan = TablePlan(
        rules=rules,
        dice=dice_for_play(rules, dice, real=False),
        seats=tuple((name_of(player), player) for player in map(load_player, players)),
        purse=usual_purse(rules) if purse is None else purse,
        rounds=rounds,
        trials=trials,
        seed=seed_or_fresh(seed),
    )
    return table_run(plan).play(executor, progress)


def table_run(plan: TablePlan) -> Run[TableTotals, TableSimulation]:
    """A plan made ready to play.

    Each of the user's strategies is first tried alone, since every trial will share it, and in a
    short evening its seat might never have the box.
    """
    shared = {each.name: getattr(plan, each.name) for each in fields(BasePlan)}
    for strategy, unit in plan.units():
        if strategy not in STRATEGIES.values():
            require_purity(Plan(**shared, strategy=strategy, stake=unit))
    return Run(plan, partial(play_evenings, plan), TableTotals(), partial(summarise, plan))
