"""The tests of some dice, their verdict, and what to call each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from hazard.core.dice import FACES, FAIR, Dice
from hazard.core.errors import DiceError
from hazard.core.names import is_control
from hazard.core.odds import winning_chance
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.wording import printable
from hazard.exact.dice_check.reader.layout import PAIR
from hazard.exact.dice_check.reading import Reading
from hazard.exact.dice_check.statistics import FEWEST_THROWS, LEVEL, FaceTest, lean_apart

Order = Literal["by-die", "sorted", "record", "totals"]
Verdict = Literal["biased", "biased-or-sorted", "no-bias-found", "too-few"]


@dataclass(frozen=True, slots=True)
class MainEffect:
    """The caster's chance on a main. `win` is None if the dice could not finish the round."""

    win: Fraction | None
    fair: Fraction


@dataclass(frozen=True, slots=True)
class Findings:
    """The tests of some dice. Only if `order` is "by-die" does each of `dice` follow one die.

    Faces that fell together count as one of the `throws`. Where only totals were noted there are no
    `dice`. `may_be_sorted` is whether the faces could have been noted in order of size, and `read`
    says how a file was understood.
    """

    rules: Rules
    throws: int
    dice: tuple[FaceTest, ...]
    totals: FaceTest | None
    order: Order
    may_be_sorted: bool = field(repr=False)
    read: Reading | None = field(compare=False, repr=False)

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
        threshold = self.threshold
        if all(test.p >= threshold for test in deciding_tests(self)):
            return "no-bias-found"
        # Sorting moves high faces to one end and low to the other, and leaves the pool alone.
        is_split = self.may_be_sorted and lean_apart(self.dice[0], self.dice[-1])
        return "biased-or-sorted" if is_split and self.pooled.p >= threshold else "biased"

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


def deciding_tests(check: Findings) -> tuple[FaceTest, ...]:
    """The tests on which the verdict rests."""
    if check.totals or check.order != "by-die":
        return (check.totals or check.pooled,)
    dice = tuple(die for die in check.dice if die.is_enough)
    dice = dice if _pools_enough(check) else dice or check.dice
    return (*dice, check.pooled) if len(check.dice) > 1 else dice


def _pools_enough(check: Findings) -> bool:
    """Whether the dice have as many faces between them as a pair needs for a verdict."""
    return sum(check.pooled.counts) >= 2 * FEWEST_THROWS


class NamedTest(NamedTuple):
    """A test, with what to call it in a program, in a table and in a sentence."""

    test: FaceTest
    key: str
    label: str
    words: str


def named_tests(check: Findings) -> list[NamedTest]:
    """Every test that was made, under the name that the file gives it."""
    if check.totals:
        return [NamedTest(check.totals, "totals", "Totals", "the totals")]
    noun = "die" if check.order == "by-die" else "face"
    by = _shown(" ".join(each.name for each in check.read.layout.by)) if check.read else ""
    named = []
    for at, die in enumerate(check.dice):
        name = _shown(die.name or str(at + 1))
        if len(check.dice) == 2 and die.name in (f"column {at + 1}", key := PAIR[at]):
            named.append(NamedTest(die, key, f"{key.capitalize()} {noun}", f"the {key} {noun}"))
        elif len(check.dice) == 1 and not die.name:
            named.append(NamedTest(die, "die", "The die", "the die"))
        else:
            # "Group 1" is not to be taken for a column that is headed "Die 1".
            label = f"{by or noun.capitalize()} {name}" if name.isdigit() else name
            named.append(NamedTest(die, name, label, f'{by} "{name}"'.lstrip()))
    words = "both pooled" if len(named) == 2 else "all pooled"
    return named + [NamedTest(check.pooled, "pooled", "Pooled", words)] * (len(named) > 1)


def _shown(name: str) -> str:
    """A name as it was typed, but for characters that a terminal would obey."""
    return "".join(printable(char) if is_control(char) else char for char in name)


def _effect(rules: Rules, position: Position, dice: Dice) -> MainEffect:
    try:
        win = winning_chance(rules, position, dice)
    except DiceError:
        win = None
    return MainEffect(win, winning_chance(rules, position, FAIR))
