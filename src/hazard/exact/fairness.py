"""Whether real dice are fair, by Pearson's test, and what they would do to the game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import erfc, exp, pi, sqrt
from os import PathLike, fspath
from statistics import NormalDist
from typing import Literal, TypedDict

from hazard.core.dice import FACES, FAIR, Dice
from hazard.core.errors import DiceError
from hazard.core.odds import winning_chance
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.exact.throw_counts import ThrowCounts, count_pairs, count_text
from hazard.text.files import read_file
from hazard.text.settings import RulesLike, load_rules

LEVEL = 0.05
# The chi-squared curve fits once each face is expected five times.
FEWEST_THROWS = 5 * len(FACES)

Order = Literal["by-die", "sorted", "record"]
Verdict = Literal["biased", "no-bias-found", "too-few"]


class FaceTestJson(TypedDict):
    counts: list[int]
    chi2: float
    p: float


class MainEffectJson(TypedDict):
    win: str | None
    fair: str


class DiceCheckJson(TypedDict):
    throws: int
    dice: list[FaceTestJson]
    pooled: FaceTestJson
    order: Order
    verdict: Verdict
    level: float
    threshold: float
    face_range: list[float]
    mains: dict[str, MainEffectJson]


@dataclass(frozen=True, slots=True)
class FaceTest:
    """Counts of the faces 1 to 6, set against a fair die."""

    counts: tuple[int, ...]

    @property
    def chi2(self) -> float:
        """Pearson's statistic."""
        n = sum(self.counts)
        return (len(FACES) * sum(count**2 for count in self.counts) - n**2) / n if n else 0.0

    @property
    def p(self) -> float:
        """The p-value: how often a fair die would give a statistic this large."""
        return chi2_tail(self.chi2)

    def ranges(self, risk: float) -> list[tuple[float, float]]:
        """Wilson's interval for each face's probability. Each misses with about this risk."""
        n, z = sum(self.counts), NormalDist().inv_cdf(1 - risk / 2)
        return [wilson_interval(count, n, z) for count in self.counts]

    def as_json(self) -> FaceTestJson:
        """The counts and their test."""
        return {"counts": list(self.counts), "chi2": self.chi2, "p": self.p}


@dataclass(frozen=True, slots=True)
class MainEffect:
    """The caster's chance on a main. `win` is None if the dice could not finish the round."""

    win: Fraction | None
    fair: Fraction


@dataclass(frozen=True, slots=True)
class DiceCheck:
    """The tests of two dice. Only if `order` is "by-die" does each column follow one die."""

    rules: Rules
    dice: tuple[FaceTest, FaceTest]
    order: Order

    @property
    def throws(self) -> int:
        """The number of throws of the pair."""
        return sum(self.dice[0].counts)

    @property
    def pooled(self) -> FaceTest:
        """Both dice together, which is the same whichever face was noted first."""
        return FaceTest(tuple(map(sum, zip(*(die.counts for die in self.dice), strict=True))))

    @property
    def threshold(self) -> float:
        """The p below which a test finds bias. The tests share the level, as Bonferroni has it."""
        return LEVEL / len(deciding_tests(self))

    @property
    def verdict(self) -> Verdict:
        """What can be concluded. Fair dice are called biased about once in twenty checks."""
        if self.throws < FEWEST_THROWS:
            return "too-few"
        return (
            "biased" if any(t.p < self.threshold for t in deciding_tests(self)) else "no-bias-found"
        )

    @property
    def face_range(self) -> tuple[float, float]:
        """Bounds that hold every face's true probability, with a confidence of 1 - `LEVEL`."""
        tests = self.dice if self.order == "by-die" else (self.pooled,)
        risk = LEVEL / (len(FACES) * len(tests))
        ends = [end for test in tests for bounds in test.ranges(risk) for end in bounds]
        return min(ends), max(ends)

    @property
    def mains(self) -> Mapping[int, MainEffect]:
        """The caster's chance on each main, taking the observed counts as the dice's weights."""
        if not self.throws:
            return {}
        first, second = self.dice if self.order == "by-die" else (self.pooled, self.pooled)
        dice = Dice(first.counts, second.counts)
        return {main: _effect(self.rules, Position(main), dice) for main in self.rules.mains}

    def as_json(self) -> DiceCheckJson:
        """What `hazard check-dice --json` prints."""
        return {
            "throws": self.throws,
            "dice": [die.as_json() for die in self.dice],
            "pooled": self.pooled.as_json(),
            "order": self.order,
            "verdict": self.verdict,
            "level": LEVEL,
            "threshold": self.threshold,
            "face_range": list(self.face_range),
            "mains": {
                str(main): {"win": None if e.win is None else str(e.win), "fair": str(e.fair)}
                for main, e in self.mains.items()
            },
        }


def deciding_tests(check: DiceCheck) -> tuple[FaceTest, ...]:
    """The tests on which the verdict rests."""
    return (*check.dice, check.pooled) if check.order == "by-die" else (check.pooled,)


def check_dice(
    throws: str | PathLike[str] | Iterable[Sequence[int]], rules: RulesLike | None = None
) -> DiceCheck:
    """Test the dice in a file, or pairs of faces. The rules default to a record's, or English."""
    if isinstance(throws, str | PathLike):
        return check_counts(count_text(read_file(throws), fspath(throws)), rules)
    return check_counts(count_pairs(throws), rules)


def check_counts(
    counted: ThrowCounts, rules: RulesLike | None = None, settings: Iterable[str] = ()
) -> DiceCheck:
    """Test throws that have been counted."""
    return DiceCheck(
        load_rules(rules or counted.played_by or "english", settings),
        (FaceTest(counted.counts(0)), FaceTest(counted.counts(1))),
        "record" if counted.played_by else "sorted" if counted.is_sorted else "by-die",
    )


def wilson_interval(hits: int, n: int, z: float) -> tuple[float, float]:
    """Bounds on a probability, `z` standard errors each way, that hold even near 0 and 1."""
    centre = (hits + z**2 / 2) / (n + z**2)
    reach = z * sqrt(hits * (n - hits) / (n or 1) + z**2 / 4) / (n + z**2)
    return centre - reach if hits else 0.0, centre + reach if hits < n else 1.0


def chi2_tail(x: float) -> float:
    """The probability that chi-squared on five degrees of freedom exceeds x.

    Integrating the density by parts twice leaves the two tails of the normal curve.
    """
    return min(erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3), 1.0)


def _effect(rules: Rules, position: Position, dice: Dice) -> MainEffect:
    try:
        win = winning_chance(rules, position, dice)
    except DiceError:
        win = None
    return MainEffect(win, winning_chance(rules, position, FAIR))
