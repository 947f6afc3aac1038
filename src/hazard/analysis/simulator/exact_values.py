"""The exact figures that a simulation estimates, where they are quick to compute."""

from collections import defaultdict
from collections.abc import Hashable

import numpy as np

from hazard.analysis.sides import own_chance
from hazard.analysis.simulator.by_python import Ending, endings, round_result
from hazard.analysis.simulator.draws import tabulate
from hazard.analysis.simulator.money import plays_on, stake_made
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.solver.goals import ruin
from hazard.bots.loading import ask
from hazard.bots.strategies import flat
from hazard.core.dice import FAIR
from hazard.core.errors import HazardError
from hazard.exact.bet_values import edge

_MOST_STEPS = 100_000
_MOST_WORK = 30_000_000
_NEGLIGIBLE = 1e-15
# A limit of so many mean lengths all but never cuts a game short.
_AS_GOOD_AS_UNLIMITED = 50

# The purse, the wins running, the stake and the memory, once the strategy has answered. The last
# gain is then of no account, so rounds that ended differently can share a state.
_State = tuple[int, int, int, Hashable]
_Step = tuple[int, int, float, int]  # from, to, probability, fee


def exact_values(plan: Plan, pure: bool) -> dict[str, float]:
    """Exact values by the name of their estimate. Most need a strategy that is `pure`.

    If it is found to fail in a state that it can reach, however seldom, that is an error.
    """
    known = {} if plan.terms.box_fee else {"fee_share": 0.0}
    if not plan.terms.box_fee and (not plan.raise_by or _raises_are_fair(plan)):
        # Every chip staked meets the same edge, whatever the system (Wald's identity).
        known["edge"] = float(edge(own_chance(plan.rules, plan.start, plan.dice, plan.side), 1))
    return ((pure and (_by_propagating(plan) or _by_ruin_solver(plan))) or {}) | known


def _raises_are_fair(plan: Plan) -> bool:
    """Whether they are at true odds, in whole lots that leave nothing to round."""
    return plan.rules.odds == "fair" and plan.rules.stakes != "bank" and plan.dice == FAIR


def _by_propagating(plan: Plan) -> dict[str, float] | None:
    """Carry the probability of every state that the strategy can reach from round to round."""
    if (found := _discover(plan)) is None:
        return None
    purses, stakes, steps = np.array(found[0], float), np.array(found[1], float), found[2]
    sources, targets, chances, fees = map(np.array, zip(*steps, strict=True))
    mean_fees = np.bincount(sources, chances * fees, len(purses))
    held, playing = np.eye(1, len(purses))[0], (stakes > 0).astype(float)
    staked = rounds = paid = 0.0
    for played in range(plan.rounds):
        if (going := (held * playing).sum()) < _NEGLIGIBLE:
            break
        if played * (len(steps) + 1000) > _MOST_WORK:
            return None
        staked, rounds = staked + (held * stakes).sum(), rounds + going
        paid += (held * mean_fees).sum()
        held = np.bincount(targets, held[sources] * chances, len(held))
    result, terms = (held * (purses - plan.purse)).sum(), plan.terms
    figures = {
        "ruin": held[purses == 0].sum(),
        "goal": held[purses >= terms.goal].sum(),
        "stop_loss": held[(purses > 0) & (purses <= terms.floor)].sum(),
        "result": result,
        "rounds": rounds,
    } | ({"edge": result / staked, "fee_share": (0 - paid) / staked} if staked else {})
    return {name: float(value) for name, value in figures.items()}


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


def _by_ruin_solver(plan: Plan) -> dict[str, float] | None:
    """Flat stakes played to the goal or to ruin, from the solver of `hazard ruin`."""
    if plan.strategy is not flat or plan.goal is None or plan.raise_by or plan.stop_loss:
        return None
    try:
        solved = ruin(
            plan.rules,
            purse=plan.purse,
            goal=plan.goal,
            stake=plan.stake,
            main=plan.main,
            dice=plan.dice,
            side=plan.side,
        )
    except HazardError:  # Too large to solve.
        return None
    if plan.rounds < _AS_GOOD_AS_UNLIMITED * solved.rounds:
        return None
    return {"ruin": solved.ruin, "goal": solved.goal, "rounds": solved.rounds}
