"""The odds of named rule sets, side by side or worked out."""

from collections.abc import Iterator, Mapping

from hazard.core.rules import MAINS
from hazard.core.wording import listed
from hazard.exact.bet_values import EDGE_NOTE
from hazard.exact.derivation import explain_odds
from hazard.exact.odds import RoundOdds, edges_panel, heading
from hazard.records.explain import dice_words, house_rules
from hazard.records.figures import fraction, percent, signed_percent
from hazard.records.json_values import json_value
from hazard.report.page import Block, Heading, Table
from hazard.report.picture import Picture
from hazard.report.result import Result

_LABELS = (
    *("Caster wins", "", "Edge", "Mean throws", "The main is", "Best main"),
    *(f"Wins on {main}" for main in MAINS),
    *("Best raise's edge", "Worst raise's edge"),
)


class Comparison(Result):
    """What `hazard odds` gives. A lone rule set speaks for itself."""

    def __init__(self, named: Mapping[str, RoundOdds], explained: bool) -> None:
        self._named, self._explained = named, explained
        self._first, *self._others = named.values()
        self._title = f"Rule sets compared, {dice_words(self._first.dice)}"

    def page(self) -> Iterator[Block]:
        """A column for each rule set, or else the working of each."""
        if self._explained:
            for odds in self._named.values():
                yield from heading(odds)
                for each in explain_odds(odds.rules, odds.dice):
                    yield from each.page()
        elif self._others:
            yield Heading(self._title)
            columns = map(_column, self._named.values())
            yield Table(("", *self._named), zip(_LABELS, *columns, strict=True))
            for name, odds in self._named.items():
                if odds.rules.house_rules:
                    yield f"{name}: {', '.join(house_rules(odds.rules))}"
            yield EDGE_NOTE
        else:
            yield from self._first.page()

    def sheet(self) -> Table:
        """Each rule set's rows, under its name."""
        rows = ((name, *row) for name, odds in self._named.items() for row in odds.sheet().rows)
        return Table(("rules", *self._first.sheet().headers), rows)

    def as_json(self) -> object:
        """Each rule set's figures, and any working."""
        each = {name: self._json(odds) for name, odds in self._named.items()}
        return {"rule_sets": each} if self._others else each.popitem()[1]

    def picture(self) -> Picture:
        """The edges on each main."""
        if self._others:
            return Picture(self._title, [edges_panel(self._named)])
        return self._first.picture()

    def _json(self, odds: RoundOdds) -> object:
        if not self._explained:
            return odds.as_json()
        return {**odds.as_json(), "working": json_value(explain_odds(odds.rules, odds.dice))}


def _column(odds: RoundOdds) -> Iterator[str]:
    yield from (fraction(odds.win), percent(odds.win, 4), signed_percent(odds.edge, 3))
    yield from (f"{float(odds.throws):.3f}", odds.rules.main, listed(odds.best))
    yield from (percent(odds.mains[n].win, 4) if n in odds.mains else "-" for n in MAINS)
    edges = [each.edge for each in odds.card if each.edge is not None]
    yield from (signed_percent(pick(edges)) if edges else "-" for pick in (max, min))
