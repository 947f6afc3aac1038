"""The exact figures that a simulation estimates, where they are quick to compute."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hazard.analysis.simulator.by_python import Ending, endings, round_result
from hazard.analysis.simulator.draws import tabulate
from hazard.analysis.simulator.money import plays_on, stake_made
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.solver.flat import solve_flat
from hazard.core.dice import FAIR
from hazard.core.errors import HazardError
from hazard.exact.bet_values import edge
from hazard.exact.goal_result import Venture
from hazard.exact.sides import own_chance
from hazard.match.loading import ask
from hazard.match.strategies import flat

_MOST_STEPS = 100_000
_MOST_WORK = 30_000_000
_NEGLIGIBLE = 1e-15
# A limit of so many mean lengths all but never cuts a game short.
_AS_GOOD_AS_UNLIMITED = 50

# The purse, the wins running, the stake and the memory, once the strategy has answered. The last
# gain is then of no account, so rounds that ended differently can share a state.
_State = tuple[int, int, int, Hashable]
_Step = tuple[int, int, float, int]  # from, to, probability, fee


class Exact(NamedTuple):
    """A figure's true value, and its variance over trials if that is known too.

    For a figure over stakes, the variance is of a trial's total less `value` times its stakes.
    """

    value: float
    variance: float | None = None


def exact_values(plan: Plan, pure: bool) -> dict[str, Exact]:
    """Exact values by the name of their estimate. Most need a strategy that is `pure`.

    If it is found to fail in a state that it can reach, however seldom, that is an error.
    """
    found = (pure and (_by_propagating(plan) or _by_ruin_solver(plan))) or {}
    if not plan.terms.box_fee:
        found["fee_share"] = Exact(0.0, 0.0)
    if not plan.terms.box_fee and (not plan.raise_by or _raises_are_fair(plan)):
        # Every chip staked meets the same edge, whatever the system (Wald's identity).
        value = float(edge(own_chance(plan.rules, plan.start, plan.dice, plan.side), 1))
        found["edge"] = Exact(value, found["edge"].variance if "edge" in found else None)
    return found


def _raises_are_fair(plan: Plan) -> bool:
    """Whether they are at true odds, in whole lots that leave nothing to round."""
    return plan.rules.odds == "fair" and plan.rules.stakes != "bank" and plan.dice == FAIR


def _by_propagating(plan: Plan) -> dict[str, Exact] | None:
    """Carry the probability of every state that the strategy can reach from round to round.

    With it go the stakes and the fees so far, each weighted by that probability. When a total T
    gains x, its square gains 2Tx + x**2, and so the variances are found along the way.
    """
    from scipy.sparse import csr_array  # SciPy is slow to load, so it waits until now.

    if (found := _discover(plan)) is None:
        return None
    purses, stakes, steps = np.array(found[0], float), np.array(found[1], float), found[2]
    sources, targets, chances, fees = map(np.array, zip(*steps, strict=True))
    size, charges = len(purses), chances * fees
    move, charge = (csr_array((by, (targets, sources)), (size, size)) for by in (chances, charges))
    fee, fee_squared = (np.bincount(sources, by, size) for by in (charges, charges * fees))
    held, staked, paid = np.eye(1, size)[0], np.zeros(size), np.zeros(size)
    playing = (stakes > 0).astype(float)
    rounds = rounds_squared = staked_squared = paid_squared = paid_by_staked = 0.0
    for played in range(plan.rounds):
        if (going := _dot(held, playing)) < _NEGLIGIBLE:
            break
        if played * (len(steps) + 1000) > _MOST_WORK:
            return None
        rounds, rounds_squared = rounds + going, rounds_squared + (2 * played + 1) * going
        before, staked = staked, staked + held * stakes
        staked_squared += _dot(before + staked, stakes)
        if plan.terms.box_fee:
            paid_squared += 2 * _dot(paid, fee) + _dot(held, fee_squared)
            paid_by_staked += _dot(paid, stakes) + _dot(staked, fee)
            paid = move @ paid + charge @ held
        held, staked = move @ held, move @ staked

    def over_stakes(total: float, squared: float, by_staked: float) -> Exact:
        ratio = total / float(staked.sum())
        return Exact(ratio, squared - 2 * ratio * by_staked + ratio**2 * staked_squared)

    gains, terms = purses - plan.purse, plan.terms
    result, result_squared = _dot(held, gains), _dot(held, gains**2)
    figures = {
        "ruin": Exact(_dot(held, purses == 0)),
        "goal": Exact(_dot(held, purses >= terms.goal)),
        "stop_loss": Exact(_dot(held, (purses > 0) & (purses <= terms.floor))),
        "result": Exact(result, result_squared - result**2),
        "rounds": Exact(rounds, rounds_squared - rounds**2),
    }
    if rounds:
        figures["edge"] = over_stakes(result, result_squared, _dot(staked, gains))
        figures["fee_share"] = over_stakes(0 - float(paid.sum()), paid_squared, -paid_by_staked)
    return figures


def _dot(weights: NDArray[Any], values: NDArray[Any]) -> float:
    # Not `@`, whose threads are slow to wake, and whose rounding depends on how many there are.
    return float(np.einsum("i,i", weights, values))


def _discover(plan: Plan) -> tuple[list[int], list[int], list[_Step]] | None:
    """Each reachable state's purse and stake, and the steps between them, unless too many."""
    terms, chances = plan.terms, _chances(plan)

    def answered(played: int, purse: int, wins: int, gain: int, memory: Hashable) -> _State:
        if played == plan.rounds or not plays_on(terms, purse):
            return purse, 0, 0, 0
        asked, memory = ask(plan.strategy, purse, plan.stake, gain, memory)
        return purse, wins, stake_made(terms, asked, purse, wins), memory

    queue = [(answered(0, plan.purse, 0, 0, 0), 0)]
    numbers, steps = {queue[0][0]: 0}, []
    for number, ((purse, wins, stake, memory), played) in enumerate(queue):
        if not stake:
            steps.append((number, number, 1.0, 0))
            continue
        for ending, chance in chances.items():
            gain, fee, run = round_result(terms, ending, purse, stake, wins)
            state = answered(played + 1, purse + gain, run * bool(terms.box_fee), gain, memory)
            if state not in numbers:
                numbers[state] = len(queue)
                queue.append((state, played + 1))
            steps.append((number, numbers[state], chance, fee))
        if len(steps) > _MOST_STEPS:
            return None
    return [state[0] for state in numbers], [state[2] for state in numbers], steps


def _chances(plan: Plan) -> dict[Ending, float]:
    """The probability of each ending that differs in its money."""
    ends, _ = tabulate(plan)
    chances: dict[Ending, float] = defaultdict(float)
    for end, ending in zip(ends, endings(plan), strict=True):
        chances[ending if plan.raise_by else (ending[0], 0, 1, 1, 1, 0)] += float(end.probability)
    return chances


def _by_ruin_solver(plan: Plan) -> dict[str, Exact] | None:
    """Flat stakes played to the goal or to ruin, from the solver of `hazard ruin`."""
    if plan.strategy is not flat or plan.goal is None or plan.raise_by or plan.stop_loss:
        return None
    venture = Venture(plan.rules, plan.dice, plan.purse, plan.goal, plan.main, plan.side)
    try:
        solved = solve_flat(venture, plan.stake)
    except HazardError:  # Too large to solve.
        return None
    if plan.rounds < _AS_GOOD_AS_UNLIMITED * solved.rounds:
        return None
    return {"ruin": Exact(solved.ruin), "goal": Exact(solved.goal), "rounds": Exact(solved.rounds)}
