"""Trying a table of players many times."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing

from hazard.analysis.chunking import share_out
from hazard.analysis.simulator.plan import Plan
from hazard.analysis.simulator.purity import require_purity
from hazard.analysis.simulator.simulation import fresh_seed
from hazard.analysis.tables.results import TableSimulation, summarise
from hazard.analysis.tables.trials import Counts, TablePlan, combined
from hazard.exact.outcomes import dice_for_play
from hazard.match.bot import InCharacter
from hazard.match.characters import CHARACTERS
from hazard.match.finding import load_player
from hazard.match.loading import name_of
from hazard.match.players import Player
from hazard.match.strategies import STRATEGIES
from hazard.records.amounts import ordinary_stake, usual_purse
from hazard.records.dice import DiceLike
from hazard.records.settings import RulesLike, load_rules

USUAL_TRIALS = 1000
ROUNDS_IN_A_CHUNK = 2000


def _require_pure_strategies(plan: TablePlan) -> None:
    """Try each of the user's strategies alone, since every trial of the table will share it."""
    for each in (player.character for player in plan.players if isinstance(player, InCharacter)):
        if each.strategy not in STRATEGIES.values():
            unit = each.unit or ordinary_stake(plan.rules, plan.purse)
            alone = Plan(
                rules=plan.rules,
                dice=plan.dice,
                strategy=each.strategy,
                purse=plan.purse,
                stake=min(unit, plan.rules.table_limit),
                rounds=plan.rounds,
                trials=plan.trials,
                seed=plan.seed,
            )
            require_purity(alone)


class TableRun:
    """A table's trials under way. If it is interrupted, it keeps those that were finished."""

    def __init__(self, plan: TablePlan) -> None:
        _require_pure_strategies(plan)
        self.plan = plan
        self._counts = Counts()

    @property
    def finished(self) -> int:
        """How many trials have been played."""
        return self._counts["trials", 0]

    def play(self, executor: Executor | None, progress: Callable[[int], object] | None) -> None:
        """Play every trial."""
        plan, size = self.plan, max(1, ROUNDS_IN_A_CHUNK // self.plan.rounds)
        with closing(share_out(plan, range(plan.trials), lambda: size, executor)) as chunks:
            for counts in chunks:
                # In one step, so that Ctrl-C cannot leave a chunk half counted.
                self._counts = combined(self._counts, counts)
                if progress is not None:
                    progress(self.finished)

    def result(self) -> TableSimulation:
        """The figures so far."""
        return summarise(self.plan, self._counts)


def simulate_table(
    rules: RulesLike = "english",
    players: Sequence[Player | str] = tuple(CHARACTERS),
    *,
    purse: int | None = None,
    rounds: int = 200,
    trials: int = USUAL_TRIALS,
    dice: DiceLike = "fair",
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> TableSimulation:
    """Play `trials` evenings of at most `rounds` each. The first of the `players` has the box.

    It runs in this thread unless given an `executor`; a seed gives the same result on any.
    """
    rules, seated = load_rules(rules), tuple(map(load_player, players))
    run = TableRun(
        TablePlan(
            rules=rules,
            dice=dice_for_play(rules, dice, real=False),
            players=seated,
            labels=tuple(map(name_of, seated)),
            purse=usual_purse(rules) if purse is None else purse,
            rounds=rounds,
            trials=trials,
            seed=fresh_seed() if seed is None else seed,
        )
    )
    run.play(executor, progress)
    return run.result()
