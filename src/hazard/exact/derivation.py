"""The chance of winning, term by term, as a teacher would write it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from hazard.core.dice import Dice
from hazard.core.odds import exits, winning_chance
from hazard.core.round import START, Position, chances_to, deciding_totals
from hazard.core.rules import Rules
from hazard.core.wording import listed
from hazard.records.dice import DiceLike, load_dice
from hazard.records.figures import fraction, shortened
from hazard.records.settings import RulesLike, load_rules
from hazard.report.html import as_html
from hazard.report.page import Block, Heading, Table


@dataclass(frozen=True, slots=True)
class Term:
    """One way of winning: in words, as arithmetic, and its probability."""

    words: str
    working: str
    value: Fraction


@dataclass(frozen=True, slots=True)
class Sum:
    """The ways of winning on one `main` or, where that is None, over a thrown main."""

    main: int | None
    reasoning: str
    terms: tuple[Term, ...]
    total: Fraction = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "total", sum((term.value for term in self.terms), Fraction()))

    def page(self) -> Iterator[Block]:
        """The reasoning, and each term."""
        yield Heading(f"Main {self.main}" if self.main else "The whole round")
        yield shortened(self.reasoning)
        rows = (
            (t.words, shortened(t.working), fraction(t.value), f"{float(t.value):.6f}")
            for t in (*self.terms, Term("Sum", "", self.total))
        )
        yield Table(("Way to win", "Working", "Chance", ""), rows)

    def _repr_html_(self) -> str:
        return as_html(self.page())


def explain_odds(rules: RulesLike = "english", dice: DiceLike = "fair") -> list[Sum]:
    """A sum for each main and then, if the main is thrown, one that weighs them together."""
    rules, dice = load_rules(rules), load_dice(dice)
    sums = [_on_main(rules, dice, main) for main in rules.mains]
    return [*sums, _over_mains(rules, dice, sums)] if rules.main == "thrown" else sums


def _on_main(rules: Rules, dice: Dice, main: int) -> Sum:
    ways, whole = dice.ways, sum(dice.ways.values())
    nicks, crabs = deciding_totals(rules, Position(main))
    nicking = " + ".join(f"{ways[total]}/{whole}" for total in nicks)
    terms = [Term(f"Nick with {listed(nicks)}", nicking, dice.probability(*nicks))]
    terms += [
        Term(
            f"Throw {chance}, then {chance} before {main}",
            f"{ways[chance]}/{whole} x {ways[chance]}/({ways[chance]} + {ways[main]})",
            dice.probability(chance) * winning_chance(rules, Position(main, chance), dice),
        )
        for chance in chances_to(rules, main)
        if ways[chance]
    ]
    reasoning = (
        f"The main, {main}, falls in {ways[main]} of {whole} ways. The first throw wins with"
        f" {listed(nicks)} and loses with {listed(crabs)}. After that only the chance and the main"
        " matter, so the chance comes first in its share of their ways."
    )
    return Sum(main, reasoning, tuple(terms))


def _over_mains(rules: Rules, dice: Dice, sums: list[Sum]) -> Sum:
    counting = sum(exits(rules, START, dice).values())
    terms = tuple(
        Term(
            f"Throw a main of {each.main}, and win on it",
            f"{dice.ways[each.main]}/{counting} x {each.total}",
            Fraction(dice.ways[each.main], counting) * each.total,
        )
        for each in sums
        if each.main is not None and dice.ways[each.main]
    )
    miss = (
        f"A miss is thrown again, so only the {counting} ways that make a main count."
        if rules.missed_main == "rethrow"
        else f"A miss loses, so all {counting} ways count."
    )
    return Sum(None, f"Each main's chance is weighed by how often it is thrown. {miss}", terms)
