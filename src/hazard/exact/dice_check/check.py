"""From a file, or pairs of faces, to a check of the dice."""

from collections.abc import Iterable, Sequence
from os import PathLike, fspath
from typing import Any

from hazard.core.dice import FACES, TOTALS
from hazard.core.errors import DiceError
from hazard.exact.dice_check.counts import ThrowCounts, count_pairs
from hazard.exact.dice_check.findings import Findings, Order, named_tests
from hazard.exact.dice_check.options import ColumnsLike, column_options
from hazard.exact.dice_check.page import findings_page, headline
from hazard.exact.dice_check.picture import panels
from hazard.exact.dice_check.reader.files import count_file
from hazard.exact.dice_check.statistics import LEVEL, FaceTest
from hazard.records.files import read_bytes
from hazard.records.json_values import json_fields
from hazard.records.settings import RulesLike, load_rules
from hazard.report.page import Block, Table
from hazard.report.picture import Picture
from hazard.report.result import Result


class DiceCheck(Findings, Result):
    """The findings about some dice, as a report."""

    __slots__ = ()

    def page(self) -> Iterable[Block]:
        """The counts and tests, what follows from them, and each main."""
        return findings_page(self)

    def sheet(self) -> Table:
        """The counts and test of each die and of all pooled, or of the totals."""
        kind, shown = ("total", TOTALS) if self.totals else ("face", FACES)
        rows = ((key, *test.counts, test.chi2, test.p) for test, key, _, _ in named_tests(self))
        return Table(("die", *(f"{kind}_{each}" for each in shown), "chi2", "p"), rows)

    def as_json(self) -> dict[str, Any]:
        """What `hazard check-dice --json` prints."""
        return {
            **json_fields(self, "throws", "dice", "pooled", "totals", "order", "verdict"),
            "level": LEVEL,
            **json_fields(self, "threshold", "face_range", "mains"),
            "read": self.read.as_json() if self.read else None,
        }

    def picture(self) -> Picture:
        """Each face's share beside a fair die's, and what that does to each main."""
        return Picture(headline(self), panels(self))


def check_dice(
    throws: str | PathLike[str] | Iterable[Sequence[int]],
    rules: RulesLike | None = None,
    *,
    faces: ColumnsLike | None = None,
    count: ColumnsLike | None = None,
    by: ColumnsLike | None = None,
    totals: ColumnsLike | None = None,
    one_die: bool = False,
) -> DiceCheck:
    """Test the dice in a file, or pairs of faces. The rules default to a record's, or English.

    The keywords say which columns of a table hold what, as the command's options do.
    """
    options = column_options({"faces": faces, "count": count, "by": by, "totals": totals}, one_die)
    if isinstance(throws, str | PathLike):
        return check_counts(count_file(read_bytes(throws), fspath(throws), options), rules)
    if options:
        raise DiceError("bad-throw", f"{next(iter(options))} describes a table, so it needs a file")
    return check_counts(count_pairs(throws), rules)


def check_counts(
    counted: ThrowCounts, rules: RulesLike | None = None, settings: Iterable[str] = ()
) -> DiceCheck:
    """Test throws that have been counted."""
    dice = tuple(FaceTest(tuple(n[face] for face in FACES), die) for die, n in counted.dice.items())
    totals = None if dice else FaceTest(tuple(counted.totals[each] for each in TOTALS), "totals")
    order: Order = "totals" if totals else "sorted" if counted.is_sorted else "by-die"
    return DiceCheck(
        load_rules(rules or counted.played_by or "english", settings),
        counted.throws,
        dice,
        totals,
        "record" if counted.played_by else order,
        counted.may_be_sorted,
        counted.read,
    )
