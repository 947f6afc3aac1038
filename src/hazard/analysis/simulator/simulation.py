"""Trying a betting system many times. Numba is loaded only once the arguments are checked."""

from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from hazard.analysis.runner.plan import seed_or_fresh
from hazard.analysis.runner.run import Progress, Run
from hazard.analysis.simulator.chunks import add_up
from hazard.analysis.simulator.exact_values import exact_values
from hazard.analysis.simulator.plan import USUAL_TRIALS, Plan
from hazard.analysis.simulator.results import Simulation, summarise
from hazard.analysis.simulator.totals import Totals
from hazard.analysis.simulator.vetting import require_purity, why_uncompiled
from hazard.core.moves import check_amount
from hazard.exact.sides import Side
from hazard.match.loading import load_strategy, name_of
from hazard.match.strategies import Strategy
from hazard.records.amounts import ordinary_stake, usual_purse
from hazard.records.dice import DiceLike, load_dice
from hazard.records.settings import RulesLike, load_rules


def simulate(
    rules: RulesLike = "english",
    *,
    purse: int | None = None,
    stake: int | None = None,
    rounds: int = 200,
    trials: int = USUAL_TRIALS,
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
    progress: Progress | None = None,
) -> Simulation:
    """Play `trials` sittings of at most `rounds` each, with `stake` as the strategy's unit.

    The purse and the stake are by default those of play under these rules. The same seed gives
    the same result on any `threads` or `executor`, and gives every strategy the same dice.
    `progress` is told the number of trials finished. With `each_trial`, the result also lists
    how every trial ended, for up to a million of them.
    """
    rules, strategy = load_rules(rules), load_strategy(strategy)
    purse = usual_purse(rules) if purse is None else purse
    check_amount(purse)
    plan = Plan(
        name=name_of(strategy),
        method="engine" if engine else "compiled",
        rules=rules,
        dice=load_dice(dice),
        strategy=strategy,
        purse=purse,
        stake=ordinary_stake(rules, purse) if stake is None else stake,
        rounds=rounds,
        trials=trials,
        seed=seed_or_fresh(seed),
        side=side,
        goal=goal,
        stop_loss=stop_loss,
        main=main,
        raise_by=raise_by,
        each_trial=each_trial,
    )
    return lone_run(plan).play(executor, progress, threads)


def lone_run(plan: Plan) -> Run[Totals, Simulation]:
    """A plan made ready to play. What cannot be compiled is played in plain Python."""
    quickest, why_slow = replace(plan, method="compiled"), None
    if why := why_uncompiled(plan):
        require_purity(plan)  # What compiles can keep no state.
        quickest = replace(plan, method="python")
        if plan.method == "compiled":
            plan = quickest
            why_slow = f"{name_of(plan.strategy)} runs slowly, as plain Python: {why}"
    summary = partial(summarise, quickest, plan.method, exact_values(plan, pure=not why), why_slow)
    return Run(plan, partial(add_up, plan), Totals(), summary, why_slow)
