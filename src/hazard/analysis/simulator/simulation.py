"""Trying a betting system many times. Numba is loaded only once the arguments are checked."""

from concurrent.futures import Executor
from functools import partial

from hazard.analysis.runner.plan import seed_or_fresh
from hazard.analysis.runner.run import Method, Progress, Run
from hazard.analysis.simulator.chunks import TrialRunner
from hazard.analysis.simulator.exact_values import exact_values
from hazard.analysis.simulator.plan import USUAL_TRIALS, Plan
from hazard.analysis.simulator.results import Simulation, summarise
from hazard.analysis.simulator.totals import Totals
from hazard.analysis.simulator.vetting import compiles_faithfully, require_purity
from hazard.core.moves import check_amount
from hazard.exact.sides import Side
from hazard.match.loading import ask, load_strategy, name_of
from hazard.match.strategies import STRATEGIES, Strategy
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
    return lone_run(plan, engine).play(executor, progress, threads)


def lone_run(plan: Plan, engine: bool = False) -> Run[Totals, Simulation]:
    """A plan made ready to play, by the quickest method that can be trusted with its strategy."""
    from hazard.analysis.simulator.refusals import UncompilableError

    runner, why_slow = TrialRunner(plan, "compiled"), None
    is_theirs = plan.strategy not in STRATEGIES.values()
    # A strategy that cannot answer even once need not be compiled to find that out.
    ask(plan.strategy, plan.purse, plan.stake, 0, 0)
    try:
        if is_theirs or not engine:
            _ = runner.kernel
        if is_theirs and not compiles_faithfully(plan):
            raise UncompilableError("compiled, it gives different stakes")
    except UncompilableError as why:
        require_purity(plan)  # What compiles can keep no state.
        runner = TrialRunner(plan, "python")
        if not engine:
            why_slow = f"{name_of(plan.strategy)} runs slowly, as plain Python: {why}"
    method: Method = "engine" if engine else runner.method
    exact = exact_values(plan, pure=runner.method == "compiled")
    work = TrialRunner(plan, method) if engine else runner
    return Run(
        plan, method, work, Totals(), partial(summarise, runner, exact, method, why_slow), why_slow
    )
