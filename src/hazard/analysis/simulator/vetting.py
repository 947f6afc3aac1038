"""Checks on a user's strategy, made on its first trials before a run."""

from dataclasses import replace

import numpy as np

from hazard.analysis.simulator.by_python import endings, python_trial
from hazard.analysis.simulator.chunks import TrialRunner
from hazard.analysis.simulator.plan import Plan
from hazard.core.errors import StrategyError
from hazard.match.loading import name_of

_ROUNDS_CHECKED = 4_000
_LONGEST_TRIAL_CHECKED = 500


def _first_trials(plan: Plan) -> tuple[Plan, range]:
    """The first trials, cut short enough to be played in plain Python at once."""
    sample = replace(plan, rounds=min(plan.rounds, _LONGEST_TRIAL_CHECKED))
    return sample, range(min(plan.trials, _ROUNDS_CHECKED // sample.rounds))


def compiles_faithfully(plan: Plan) -> bool:
    """Whether the first trials, compiled, are plain Python's."""
    sample, trials = _first_trials(plan)
    # Python goes first, since Ctrl-C can stop it in a strategy that never answers.
    expected, _ = TrialRunner(sample, "python").play(trials)
    return np.array_equal(TrialRunner(sample, "compiled").play(trials)[0], expected)


def require_purity(plan: Plan) -> None:
    """Refuse a strategy whose first trials end otherwise when played again, in reverse order."""
    sample, trials = _first_trials(plan)
    ends = endings(sample)
    forward, backward = (
        {trial: python_trial(sample, trial, ends) for trial in order}
        for order in (trials, trials[::-1])
    )
    if forward != backward:
        raise StrategyError(
            "bad-strategy",
            f"your strategy {name_of(plan.strategy)} staked differently when the same trials were"
            " played again; it must depend on its four arguments alone, so keep any state, or a"
            " seeded random generator, in its memory",
        )
