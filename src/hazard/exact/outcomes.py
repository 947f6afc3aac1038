"""Every way that a round can end, with its probability. The solvers start here."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from hazard.core.dice import FAIR, TOTALS, Dice
from hazard.core.errors import DiceError, RulesError
from hazard.core.odds import best_mains, exits, winning_chance
from hazard.core.round import START, Position, Reason, judge
from hazard.core.rules import Rules
from hazard.core.wording import listed, quote
from hazard.records.dice import DiceLike, load_dice, spell_dice
from hazard.records.settings import RulesLike, load_rules


@dataclass(frozen=True, slots=True)
class Outcome:
    """A round that reached `position`, and ended there for this reason."""

    position: Position
    reason: Reason
    probability: Fraction


def win_chance(
    rules: RulesLike = "english", *, main: int | None = None, chance: int | None = None
) -> Fraction:
    """The probability that the caster wins: the whole round, from a main, or from a chance.

    For a whole round, a called main is the best one.
    """
    rules = load_rules(rules)
    return winning_chance(rules, _checked_position(rules, main, chance))


def start_position(rules: Rules, dice: Dice, main: int | None = None) -> Position:
    """Where a round's throwing starts. A called main is the best unless one is named."""
    if rules.main == "called":
        return _checked_position(rules, best_mains(rules, dice)[0] if main is None else main)
    if main is not None:
        raise RulesError(
            "main-is-thrown", "under these rules the main is thrown, so it cannot be chosen"
        )
    return START


def dice_for_play(rules: Rules, dice: DiceLike, real: bool) -> Dice:
    """Dice as a record will give them back, refusing those with which a round could never end."""
    if dice == "fair" or (loaded := load_dice(spell_dice(load_dice(dice)))) == FAIR:
        return FAIR
    if real:
        raise DiceError("bad-dice", "real dice fall as they do; choose real dice or loaded ones")
    mean_throws(rules, start_position(rules, loaded), loaded)
    return loaded


def outcomes(rules: Rules, position: Position, dice: Dice) -> Iterator[Outcome]:
    """The ends that a round can come to from a position. Their probabilities add up to 1."""
    onward = exits(rules, position, dice)
    for result, ways in onward.items():
        step = Fraction(ways, sum(onward.values()))
        if isinstance(result, Reason):
            yield Outcome(position, result, step)
        else:
            for later in outcomes(rules, result, dice):
                yield Outcome(later.position, later.reason, step * later.probability)


def mean_throws(rules: Rules, position: Position, dice: Dice) -> Fraction:
    """The expected number of throws from a position to the end of the round.

    Leaving a position takes (all ways) / (ways out) throws on average, whichever way it is left.
    """
    onward = exits(rules, position, dice)
    afterwards = sum(
        ways * mean_throws(rules, result, dice)
        for result, ways in onward.items()
        if isinstance(result, Position)
    )
    return Fraction(sum(dice.ways.values()) + afterwards, sum(onward.values()))


def _checked_position(rules: Rules, main: int | None, chance: int | None = None) -> Position:
    """A position that can arise under these rules, or a `RulesError`."""
    if main is None and chance is not None:
        raise RulesError("not-a-chance", "a chance needs a main")
    if main is not None and main not in rules.mains:
        raise RulesError(
            "not-a-main", f"the main here must be {listed(rules.mains)}, not {quote(main)}"
        )
    position = Position(main, chance)
    if chance is not None and (
        chance not in TOTALS or judge(rules, Position(main), chance) != position
    ):
        raise RulesError("not-a-chance", f"{quote(chance)} cannot be a chance to a main of {main}")
    return position
