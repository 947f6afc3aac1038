"""Trying a betting system many times. Numba is loaded only once the arguments are checked."""

import secrets
from collections.abc import Callable
from concurrent.futures import Executor

from hazard.analysis.sides import Side
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.simulator.results import Simulation
from hazard.core.moves import check_amount
from hazard.match.loading import load_strategy
from hazard.match.strategies import Strategy
from hazard.records.amounts import ordinary_stake, usual_purse
from hazard.records.dice import DiceLike, load_dice
from hazard.records.settings import RulesLike, load_rules


def fresh_seed() -> int:
    """A seed that is short enough to type again."""
    return secrets.randbelow(10**9)


def simulate(
    rules: RulesLike = "english",
    *,
    purse: int | None = None,
    stake: int | None = None,
    rounds: int = 200,
    trials: int = 100_000,
    strategy: Strategy | str = "flat",
    side: Side = "caster",
    goal: int | None = None,
    stop_loss: int | None = None,
    main: int | None = None,
    raise_by: int = 0,
    dice: DiceLike = "fair",
    seed: int | None = None,
    each_trial: bool = False,
    engine: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play `trials` sittings of at most `rounds` each, with `stake` as the strategy's unit.

    The purse and the stake are by default those of play under these rules. The same seed gives
    the same result on any `threads` or `executor`, and gives every strategy the same dice.
    `progress` is told the number of trials finished. With `each_trial`, the result also lists
    how every trial ended, for up to a million of them.
    """
    rules = load_rules(rules)
    purse = usual_purse(rules) if purse is None else purse
    check_amount(purse)
    plan = Plan(
        rules=rules,
        dice=load_dice(dice),
        strategy=load_strategy(strategy),
        purse=purse,
        stake=ordinary_stake(rules, purse) if stake is None else stake,
        rounds=rounds,
        trials=trials,
        seed=fresh_seed() if seed is None else seed,
        side=side,
        goal=goal,
        stop_loss=stop_loss,
        main=main,
        raise_by=raise_by,
        each_trial=each_trial,
    )
    from hazard.analysis.simulator.run import Run

    run = Run(plan, engine)
    run.play(threads, executor, progress)
    return run.result()
