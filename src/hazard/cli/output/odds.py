"""Odds as tables to read: of a round, side by side, worked out, and in the middle of a game."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rich.console import Group, RenderableType
from rich.text import Text

from hazard.cli.output.formats import table
from hazard.core.dice import FAIR
from hazard.core.rules import MAINS
from hazard.core.table import Table
from hazard.core.wording import listed
from hazard.exact import RoundOdds, explain_odds
from hazard.exact.bet_values import bets_on_offer, cached_winning_chance
from hazard.records.dice import describe_dice
from hazard.records.explain import conditions, dice_words, house_rules
from hazard.records.figures import fraction, percent, ratio, shortened, signed_percent

_EDGE = "An edge is the expected gain on what is risked, before any box fee."


def odds_page(odds: RoundOdds) -> Group:
    """The round, each main, and the groom-porter's card."""
    how = f"Calling {odds.best[0]}" if odds.rules.main == "called" else "Throwing for the main"
    best = (
        f"The best {'main is' if len(odds.best) == 1 else 'mains are'} {listed(odds.best, 'and')}."
    )
    mains = (
        (
            main,
            fraction(each.win),
            percent(each.win, 4),
            signed_percent(each.edge, 3),
            *_length(each.throws),
        )
        for main, each in odds.mains.items()
    )
    return Group(
        *_heading(odds),
        f"{how}, the caster wins {fraction(odds.win)} ({percent(odds.win, 4)}), an edge of"
        f" {signed_percent(odds.edge, 3)}. A round takes {fraction(odds.throws)}"
        f" ({float(odds.throws):.3f}) throws on average. {best}\n",
        table(("Main", "Caster wins", "", "Edge", "Throws", ""), mains),
        Text("\nThe groom-porter's card", "bold"),
        _card(odds) if odds.card else "These dice never throw a chance.",
        f"\n{_EDGE}",
    )


def comparison_page(compared: Mapping[str, RoundOdds]) -> Group:
    """Several rule sets, a column each."""
    every = list(compared.values())
    rows = [
        ("Caster wins", *(fraction(each.win) for each in every)),
        ("", *(percent(each.win, 4) for each in every)),
        ("Edge", *(signed_percent(each.edge, 3) for each in every)),
        ("Mean throws", *(f"{float(each.throws):.3f}" for each in every)),
        ("The main is", *(each.rules.main for each in every)),
        ("Best main", *(listed(each.best) for each in every)),
        *(
            (
                f"Wins on {main}",
                *(percent(e.mains[main].win, 4) if main in e.mains else "-" for e in every),
            )
            for main in MAINS
        ),
        ("Best raise's edge", *(_raise_edge(each, best=True) for each in every)),
        ("Worst raise's edge", *(_raise_edge(each, best=False) for each in every)),
    ]
    house = (
        f"{n}: {', '.join(house_rules(e.rules))}"
        for n, e in compared.items()
        if e.rules.house_rules
    )
    title = Text(f"Rule sets compared, {dice_words(every[0].dice)}\n", "bold")
    return Group(title, table(("", *compared), rows), "", *house, _EDGE)


def derivation_page(odds: RoundOdds) -> Group:
    """Each sum, term by term."""
    return Group(*_heading(odds), *_sums(odds))


def bet_values_page(now: Table) -> Group:
    """The caster's chance at this moment, and what each bet on offer is worth."""
    chance = cached_winning_chance(now.rules, now.position)
    rows = [
        (bet.words, percent(bet.win), ratio(bet.pays), signed_percent(bet.edge))
        for bet in bets_on_offer(now)
    ]
    return Group(
        Text(f"From here the caster wins {chance} ({percent(chance)}), with fair dice.", "bold"),
        table(("Bet", "Wins", "Pays", "Edge"), rows) if rows else "No bet is on offer just now.",
        _EDGE,
    )


def _heading(odds: RoundOdds) -> Iterator[RenderableType]:
    yield Text(conditions(odds.rules, odds.dice), "bold")
    if odds.dice != FAIR:
        yield describe_dice(odds.dice)


def _length(throws: Fraction) -> tuple[str, str]:
    return fraction(throws), f"{float(throws):.3f}"


def _card(odds: RoundOdds) -> RenderableType:
    headers = ("Main", "Chance", "Caster wins", "", "Odds against", "A raise pays", "Its edge")
    rows = [
        (each.main, each.chance, fraction(each.win), percent(each.win), ratio(each.against))
        + (() if each.pays is None else (ratio(each.pays), signed_percent(each.edge or 0)))
        for each in odds.card
    ]
    return table(headers[: len(rows[0])], rows)


def _raise_edge(odds: RoundOdds, best: bool) -> str:
    edges = sorted(each.edge for each in odds.card if each.edge is not None)
    return signed_percent(edges[-1 if best else 0]) if edges else "-"


def _sums(odds: RoundOdds) -> Iterator[RenderableType]:
    for each in explain_odds(odds.rules, odds.dice):
        yield Text(f"\nMain {each.main}" if each.main else "\nThe whole round", "bold")
        yield shortened(each.reasoning)
        rows = [
            (t.words, shortened(t.working), fraction(t.value), f"{float(t.value):.6f}")
            for t in each.terms
        ]
        grid = table(("Way to win", "Working", "Chance", ""), rows)
        grid.add_row("Sum", "", fraction(each.total), f"{float(each.total):.6f}", style="bold")
        yield grid
