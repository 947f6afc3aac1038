"""Whether real dice are fair, by Pearson's test, and what they would do to the game."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import erfc, exp, gamma, sqrt
from os import PathLike, fspath
from statistics import NormalDist
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict

from hazard.core.dice import FACES, FAIR, TOTALS, Dice
from hazard.core.errors import DiceError
from hazard.core.odds import winning_chance
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.wording import quote
from hazard.exact.reading import Reading, ReadingJson
from hazard.exact.throw_counts import ThrowCounts, count_pairs, count_text
from hazard.text.columns import Options
from hazard.text.figures import counted
from hazard.text.files import read_file
from hazard.text.html import html_table
from hazard.text.settings import RulesLike, load_rules

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LEVEL = 0.05
# The chi-squared curve fits once each face, or each total, is expected five times.
FEWEST_THROWS = 5 * len(FACES)
FEWEST_TOTALS = 5 * len(FACES) ** 2
_VERDICTS = {
    "biased": "these dice are biased",
    "no-bias-found": "no sign of bias",
    "too-few": "too few throws to tell",
}

Order = Literal["by-die", "sorted", "record", "totals"]
Verdict = Literal["biased", "no-bias-found", "too-few"]
# Names, or numbers from 1: in a sequence, or in one string such as "red,4-6".
ColumnsLike = str | int | Sequence[str | int]


class FaceTestJson(TypedDict):
    name: str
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
    totals: FaceTestJson | None
    order: Order
    verdict: Verdict
    level: float
    threshold: float
    face_range: list[float]
    mains: dict[str, MainEffectJson]
    read: ReadingJson | None


@dataclass(frozen=True, slots=True)
class FaceTest:
    """Counts of the faces 1 to 6, or of the totals 2 to 12, set against fair dice.

    `chi2` is Pearson's statistic, and `p` is how often fair dice would give one as large.
    """

    counts: tuple[int, ...]
    name: str = ""
    chi2: float = field(init=False, repr=False, compare=False)
    p: float = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        n, ways = sum(self.counts), self.ways.values()
        squares = sum(Fraction(count**2, way) for count, way in zip(self.counts, ways, strict=True))
        object.__setattr__(self, "chi2", float(squares * sum(ways) / n - n) if n else 0.0)
        object.__setattr__(self, "p", chi2_tail(self.chi2, len(self.counts) - 1))

    @property
    def ways(self) -> Mapping[int, int]:
        """How many ways fair dice have of showing each face, or each total."""
        return FAIR.ways if len(self.counts) == len(TOTALS) else dict.fromkeys(FACES, 1)

    @property
    def is_enough(self) -> bool:
        """Whether there are throws enough for the test to hold."""
        return sum(self.counts) >= (FEWEST_TOTALS if len(self.ways) > len(FACES) else FEWEST_THROWS)

    def ranges(self, risk: float) -> list[tuple[float, float]]:
        """Wilson's interval for each face's probability. Each misses with about this risk."""
        n, z = sum(self.counts), NormalDist().inv_cdf(1 - risk / 2)
        return [wilson_interval(count, n, z) for count in self.counts]

    def as_json(self) -> FaceTestJson:
        """The counts and their test."""
        return {"name": self.name, "counts": list(self.counts), "chi2": self.chi2, "p": self.p}


@dataclass(frozen=True, slots=True)
class MainEffect:
    """The caster's chance on a main. `win` is None if the dice could not finish the round."""

    win: Fraction | None
    fair: Fraction


@dataclass(frozen=True, slots=True)
class DiceCheck:
    """The tests of some dice. Only if `order` is "by-die" does each of `dice` follow one die.

    Where only totals were noted there are no `dice`. `read` says how a file was understood.
    """

    rules: Rules
    dice: tuple[FaceTest, ...]
    order: Order
    totals: FaceTest | None = field(default=None, kw_only=True)
    read: Reading | None = field(default=None, kw_only=True, compare=False, repr=False)

    @property
    def throws(self) -> int:
        """The number of throws. Faces that share a row fell together, and count as one."""
        return self.read.throws if self.read else sum((self.totals or self.dice[0]).counts)

    @property
    def pooled(self) -> FaceTest:
        """All the dice together, which is the same whichever face was noted first."""
        counts = (sum(die.counts[at] for die in self.dice) for at in range(len(FACES)))
        return FaceTest(tuple(counts), "pooled")

    @property
    def threshold(self) -> float:
        """The p below which a test finds bias. The tests share the level, as Bonferroni has it."""
        return LEVEL / len(deciding_tests(self))

    @property
    def verdict(self) -> Verdict:
        """What can be concluded. Fair dice are called biased about once in twenty checks."""
        if not (_pools_enough(self) or any(t.is_enough for t in (*self.dice, self.totals) if t)):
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
        """The caster's chance on each main, taking the observed counts as the dice's weights.

        One die stands for a pair like it. More than two, or totals alone, give none.
        """
        if len(self.dice) not in (1, 2) or not all(any(die.counts) for die in self.dice):
            return {}
        first, second = (
            (self.dice[0], self.dice[-1]) if self.order == "by-die" else [self.pooled] * 2
        )
        dice = Dice(first.counts, second.counts)
        return {main: _effect(self.rules, Position(main), dice) for main in self.rules.mains}

    def as_json(self) -> DiceCheckJson:
        """What `hazard check-dice --json` prints."""
        return {
            "throws": self.throws,
            "dice": [die.as_json() for die in self.dice],
            "pooled": self.pooled.as_json(),
            "totals": self.totals.as_json() if self.totals else None,
            "order": self.order,
            "verdict": self.verdict,
            "level": LEVEL,
            "threshold": self.threshold,
            "face_range": list(self.face_range),
            "mains": {
                str(main): {"win": None if e.win is None else str(e.win), "fair": str(e.fair)}
                for main, e in self.mains.items()
            },
            "read": self.read.as_json() if self.read else None,
        }

    def plot(self) -> "Figure":
        """Each face's share beside a fair die's. Needs the `analysis` extra."""
        from hazard.analysis.plots.fairness import plot_fairness

        return plot_fairness(self)

    def _repr_html_(self) -> str:
        rows = (
            (label, " ".join(map(str, t.counts)), f"{t.chi2:.2f}", f"{t.p:.3g}")
            for t, _, label, _ in named_tests(self)
        )
        return html_table(headline(self), ("", "Counts", "Chi-squared", "p"), rows)


def headline(check: DiceCheck) -> str:
    """The verdict in a line."""
    lone = check.verdict == "biased" and len(check.dice) == 1
    verdict = "this die is biased" if lone else _VERDICTS[check.verdict]
    return f"{counted(check.throws, 'throw')}: {verdict}"


def deciding_tests(check: DiceCheck) -> tuple[FaceTest, ...]:
    """The tests on which the verdict rests."""
    if check.totals or check.order != "by-die":
        return (check.totals or check.pooled,)
    dice = tuple(die for die in check.dice if die.is_enough)
    dice = dice if _pools_enough(check) else dice or check.dice
    return (*dice, check.pooled) if len(check.dice) > 1 else dice


def _pools_enough(check: DiceCheck) -> bool:
    """Whether the dice have as many faces between them as a pair needs for a verdict."""
    return sum(check.pooled.counts) >= 2 * FEWEST_THROWS


class NamedTest(NamedTuple):
    """A test, with what to call it in a program, in a table and in a sentence."""

    test: FaceTest
    key: str
    label: str
    words: str


def named_tests(check: DiceCheck) -> list[NamedTest]:
    """Every test that was made. Those of users' own naming are made safe to show."""
    if check.totals:
        return [NamedTest(check.totals, "totals", "Totals", "the totals")]
    noun = "die" if check.order == "by-die" else "face"
    if check.read is None or check.read.is_pair:
        named = [
            NamedTest(die, key, f"{key.capitalize()} {noun}", f"the {key} {noun}")
            for die, key in zip(check.dice, ("first", "second"), strict=True)
        ]
    elif len(check.dice) == 1 and not check.dice[0].name:
        named = [NamedTest(check.dice[0], "die", "The die", "the die")]
    else:
        # "Group 1" is not to be taken for a column that is headed "Die 1".
        by = quote("".join(each.name for each in check.read.layout.by))[1:-1]
        named = []
        for number, die in enumerate(check.dice, start=1):
            name = quote(die.name or str(number))[1:-1]
            label = f"{by or noun.capitalize()} {name}" if name.isdigit() else name
            named.append(NamedTest(die, name, label, f"{by or 'die'} {quote(name)}"))
    words = "both pooled" if len(named) == 2 else "all pooled"
    return named + [NamedTest(check.pooled, "pooled", "Pooled", words)] * (len(named) > 1)


def check_dice(
    throws: str | PathLike[str] | Iterable[Sequence[int]],
    rules: RulesLike | None = None,
    *,
    faces: ColumnsLike | None = None,
    count: ColumnsLike | None = None,
    by: str | int | None = None,
    totals: str | int | None = None,
    one_die: bool = False,
) -> DiceCheck:
    """Test the dice in a file, or pairs of faces. The rules default to a record's, or English.

    The keywords say which columns of a table hold what, as the command's options do.
    """
    options = column_options(one_die, faces=faces, count=count, by=by, totals=totals)
    if isinstance(throws, str | PathLike):
        return check_counts(count_text(read_file(throws), fspath(throws), options), rules)
    if options:
        raise DiceError("bad-throw", f"{next(iter(options))} describes a table, so it needs a file")
    return check_counts(count_pairs(throws), rules)


def column_options(one_die: bool = False, **given: ColumnsLike | None) -> Options:
    """The names and numbers in each option that was given."""
    options: dict[str, Sequence[str | int]] = {"one-die": []} if one_die else {}
    for key, value in given.items():
        if isinstance(value, str):
            options[key] = [name for each in value.split(",") for name in _spread(each)]
        elif value is not None:
            options[key] = [*value] if isinstance(value, Iterable) else [value]
    return options


def _spread(given: str) -> list[str]:
    ends = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", given.strip())
    numbers = range(int(ends[1]), int(ends[2]) + 1) if ends else ()
    return [*map(str, numbers)] or [" ".join(given.split())]


def check_counts(
    counted: ThrowCounts, rules: RulesLike | None = None, settings: Iterable[str] = ()
) -> DiceCheck:
    """Test throws that have been counted."""
    read = counted.reading
    dice = tuple(
        FaceTest(tuple(counts[face] for face in FACES), read.name(die) if read else "")
        for die, counts in counted.dice.items()
    )
    totals = None if dice else FaceTest(tuple(counted.totals[each] for each in TOTALS), "totals")
    order: Order = "totals" if totals else "sorted" if counted.is_sorted else "by-die"
    return DiceCheck(
        load_rules(rules or counted.played_by or "english", settings),
        dice,
        "record" if counted.played_by else order,
        totals=totals,
        read=read,
    )


def wilson_interval(hits: int, n: int, z: float) -> tuple[float, float]:
    """Bounds on a probability, `z` standard errors each way, that hold even near 0 and 1."""
    centre = (hits + z**2 / 2) / (n + z**2)
    reach = z * sqrt(hits * (n - hits) / (n or 1) + z**2 / 4) / (n + z**2)
    return centre - reach if hits else 0.0, centre + reach if hits < n else 1.0


def chi2_tail(x: float, freedom: int = 5) -> float:
    """The probability that chi-squared on so many degrees of freedom exceeds x.

    Each integration by parts sheds a term and two degrees of freedom. An odd number ends with
    one, which is the two tails of the normal curve.
    """
    terms = ((x / 2) ** (k / 2) / gamma(k / 2 + 1) for k in range(freedom % 2, freedom, 2))
    return min(freedom % 2 * erfc(sqrt(x / 2)) + exp(-x / 2) * sum(terms), 1.0)


def _effect(rules: Rules, position: Position, dice: Dice) -> MainEffect:
    try:
        win = winning_chance(rules, position, dice)
    except DiceError:
        win = None
    return MainEffect(win, winning_chance(rules, position, FAIR))
