"""Was it the dice, or was it me? A game's result, split into luck, choices and fees."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from heapq import nlargest
from typing import TYPE_CHECKING, NotRequired, Protocol, TypedDict, get_args

from hazard.core.dice import FAIR, Dice
from hazard.core.engine import Step, apply
from hazard.core.errors import DiceError, HazardError
from hazard.core.moves import Move, Throw, check_amount
from hazard.core.rules import Rules
from hazard.core.table import Table
from hazard.exact.decisions import Attempt, judge_attempt
from hazard.exact.luck import Kind, LuckCount, Result, Swing
from hazard.records.dice import load_dice
from hazard.records.explain import conditions_and_fee
from hazard.records.history import History
from hazard.records.html import html_table
from hazard.records.notation import tidy
from hazard.records.record import Entry, Note
from hazard.records.setup import Setup

if TYPE_CHECKING:
    from matplotlib.figure import Figure

KINDS: tuple[Kind, ...] = get_args(Kind)
_SWINGS_KEPT = 5


class PlayerJson(TypedDict):
    """A player's result. Luck and choices are exact fractions."""

    net: int
    luck: str
    choices: str
    fees: int


class MistakeJson(TypedDict):
    """A decision that gave away some of the best chance."""

    round: int
    made: str
    better: str
    cost: float


class ReviewJson(TypedDict):
    """What `hazard review --json` prints."""

    box_fee: int
    players: dict[str, PlayerJson]
    par: NotRequired[float]
    given_away: NotRequired[float]
    decisions: NotRequired[list[MistakeJson]]


@dataclass(frozen=True, slots=True)
class Review:
    """The finished rounds of a game, leavers included.

    `by_kind` splits each player's result among casting, fading, raises and side bets. `swings` are
    the throws that mattered most, and `running` has each round's results. A game played for a goal
    has an `attempt`. Luck and choices are reckoned with the `dice` that the record names.
    """

    rules: Rules
    players: Mapping[str, Result]
    by_kind: Mapping[str, Mapping[Kind, Result]]
    swings: tuple[Swing, ...]
    running: tuple[Mapping[str, Result], ...] = field(repr=False)
    attempt: Attempt | None = None
    dice: Dice = FAIR

    def as_json(self) -> ReviewJson:
        """What `hazard review --json` prints."""
        players: dict[str, PlayerJson] = {
            name: {"net": r.net, "luck": str(r.luck), "choices": str(r.choices), "fees": r.fees}
            for name, r in self.players.items()
        }
        if self.attempt is None:
            return {"box_fee": self.rules.box_fee, "players": players}
        return {
            "box_fee": self.rules.box_fee,
            "players": players,
            "par": self.attempt.par,
            "given_away": self.attempt.given_away,
            "decisions": [
                {"round": m.round, "made": m.made, "better": m.better, "cost": m.cost}
                for m in self.attempt.mistakes
            ],
        }

    def plot(self) -> "Figure":
        """Each player's net, luck and choices, round by round. Needs the `analysis` extra."""
        from hazard.analysis.plots.review import plot_review

        return plot_review(self)

    def _repr_html_(self) -> str:
        rows = (
            (name, f"{r.net:+,}", f"{float(r.luck):+,.1f}", f"{float(r.choices):+,.1f}", r.fees)
            for name, r in self.players.items()
        )
        caption = f"{conditions_and_fee(self.rules, self.dice)}. In chips."
        return html_table(caption, ("Player", "Net", "Luck", "Choices", "Fees"), rows)


class _Recorded(Protocol):
    def record(self) -> str: ...


def review(game: _Recorded, *, goal: int | None = None, rounds: int | None = None) -> Review:
    """Review a `Game`. A challenge, or a lone caster with a `goal` and `rounds`, is judged too."""
    return review_history(History.read(game.record(), "the game"), goal, rounds)


def review_history(history: History, goal: int | None = None, rounds: int | None = None) -> Review:
    """Review a game in play, or one that was read from a record."""
    _check_loading(history.entries)
    moves = [entry for entry in history.entries if not isinstance(entry, Note)]
    return review_moves(history.rules, moves, Setup.of(history.entries), goal, rounds)


def review_moves(
    rules: Rules,
    moves: list[Move],
    setup: Setup,
    goal: int | None = None,
    rounds: int | None = None,
) -> Review:
    """Review these moves, in time proportional to their number."""
    count = LuckCount(rules, setup.loaded)
    for step in _steps(rules, moves):
        count.follow(step)
    return summed_up(rules, count, attempt_at_goal(rules, moves, setup, goal, rounds))


def attempt_at_goal(
    rules: Rules, moves: list[Move], setup: Setup, goal: int | None, rounds: int | None
) -> Attempt | None:
    """How the goal was played for: this one, or a challenge's own. None if there is neither."""
    if (goal is None) != (rounds is None):
        raise HazardError("bad-options", "give both a goal and a number of rounds, or neither")
    if goal is None and setup.challenge:
        goal, rounds = setup.target, setup.rounds
    attempt = None
    if goal is not None and rounds is not None:
        check_amount(goal)
        casters = (step.table.caster for step in _steps(rules, moves) if step.table.bets.stakes)
        if (caster := next(casters, None) or (moves[0].player if moves else None)) is None:
            raise HazardError(
                "not-lone-caster", "nobody has sat down, so there is no goal to judge"
            )
        attempt = judge_attempt(_steps(rules, moves), setup.loaded, caster, goal, rounds)
    return attempt


def summed_up(rules: Rules, count: LuckCount, attempt: Attempt | None) -> Review:
    """The review of a game whose every step has been counted."""
    by_kind = {
        name: {kind: count.totals[name, kind] for kind in KINDS} for name in count.names.values()
    }
    players = {name: sum(kinds.values(), Result()) for name, kinds in by_kind.items()}
    swings = nlargest(_SWINGS_KEPT, count.swings, key=lambda s: max(map(abs, s.luck.values())))
    return Review(rules, players, by_kind, tuple(swings), tuple(count.running), attempt, count.dice)


def _check_loading(entries: Iterable[Entry]) -> None:
    """Refuse a record whose `@loaded` notes do not name one pair of dice for all its throws."""
    dice, has_thrown = FAIR, False
    for entry in entries:
        has_thrown = has_thrown or isinstance(entry, Throw)
        if isinstance(entry, Note) and entry.key == "loaded":
            try:
                named = load_dice(tidy(entry.value))
            except DiceError as error:
                raise DiceError(error.code, f"in the note @loaded, {error.message}") from error
            if has_thrown and named != dice:
                cause = "@loaded changes the dice after a throw, and a review takes one pair"
                raise DiceError("bad-dice", f"{cause}; if it holds throughout, move it to the top")
            dice = named


def _steps(rules: Rules, moves: Iterable[Move]) -> Iterator[Step]:
    table = Table(rules)
    for move in moves:
        step = apply(table, move)
        table = step.table
        yield step
