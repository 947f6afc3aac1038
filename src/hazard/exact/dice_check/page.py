"""A check of real dice, in tables and plain words."""

from collections.abc import Iterator

from hazard.core.dice import FACES, FAIR, TOTALS
from hazard.core.wording import listed
from hazard.exact.dice_check.findings import Findings, deciding_tests, named_tests
from hazard.exact.dice_check.statistics import FEWEST_THROWS, FEWEST_TOTALS, LEVEL
from hazard.records.explain import house_rules
from hazard.records.figures import counted, percent, signed_percent
from hazard.report.page import Block, Heading, Table

_VERDICTS = {
    "biased": "these dice are biased",
    "biased-or-sorted": "these dice are biased, or were often noted in order of size",
    "no-bias-found": "no sign of bias",
    "too-few": "too few throws to tell",
}
_WHY_POOLED = {
    "record": "A game record does not say which die is which, and people often note the higher"
    " face first",
    "sorted": "These throws look sorted, with the highest or the lowest face first, which makes"
    " even fair dice seem biased one by one",
}


def headline(check: Findings) -> str:
    """The verdict in a line."""
    lone = check.verdict == "biased" and len(check.dice) == 1
    verdict = "this die is biased" if lone else _VERDICTS[check.verdict]
    return f"{counted(check.throws, 'throw')}: {verdict}"


def findings_page(check: Findings) -> Iterator[Block]:
    """The counts and tests, what follows from them, and each main."""
    yield Heading(headline(check))
    if check.read:
        yield str(check.read)
    yield _counts(check)
    *grounds, conclusion = _conclusions(check)
    if grounds:
        yield from (" ".join(grounds), "")
    yield conclusion
    yield from _mains(check)


def _counts(check: Findings) -> Table:
    if totals := check.totals:
        fair = (f"{check.throws * float(FAIR.probability(each)):,.1f}" for each in TOTALS)
        seen = (f"{count:,}" for count in totals.counts)
        return Table(("Total", "These dice", "Fair dice"), zip(TOTALS, seen, fair, strict=True))
    rows = (
        (label, *(f"{count:,}" for count in test.counts), f"{test.chi2:,.2f}", _p(test.p))
        for test, _, label, _ in named_tests(check)
    )
    return Table(("", *map(str, FACES), "Chi-squared", "p"), rows)


def _p(p: float) -> str:
    return "<0.0001" if p < 0.0001 else f"{p:.4f}"


def _conclusions(check: Findings) -> Iterator[str]:
    if totals := check.totals:
        yield f"Chi-squared is {totals.chi2:,.2f} on 10 degrees of freedom; p is {_p(totals.p)}."
    if check.verdict == "too-few":
        fewest = f"{FEWEST_TOTALS} totals" if check.totals else f"{FEWEST_THROWS} throws of a die"
        yield (
            f"The test needs at least {fewest}, and a slight bias takes thousands to show."
            " Read nothing into these figures yet."
        )
        return
    how = f"p is how often fair dice would stray as far. At the {LEVEL:.0%} level,"
    deciding = deciding_tests(check)
    if check.totals or len(check.dice) == 1:
        yield f"{how} a p below {check.threshold:g} shows bias."
    elif check.order == "by-die" and len(deciding) == 1:
        yield (
            f"No die has the {FEWEST_THROWS} throws that it needs to be tested alone, so the"
            " verdict rests on the pooled test. One biased die could hide among the rest."
        )
        yield f"{how} a pooled p below {check.threshold:g} shows bias."
    elif check.order == "by-die":
        yield (
            f"{how} shared among {len(deciding)} tests, a p below {check.threshold:.4f} shows bias."
        )
        yield from _by_die(check)
    else:
        yield (
            f"{_WHY_POOLED[check.order]}, so the verdict rests on the pooled test alone. It cannot"
            " see two dice whose biases cancel out."
        )
        yield f"{how} a pooled p below {check.threshold:g} shows bias."
    low, high = (percent(end, 1) for end in check.face_range)
    if check.verdict == "biased-or-sorted":
        yield (
            "One column runs high and another low, yet the pooled counts pass. Either the dice have"
            " opposite biases, or they are fair and the larger or smaller face was often noted"
            " first. To tell which, throw dice of different colours, and keep each to its column."
        )
    elif check.verdict == "biased":
        yield f"Fair dice get this verdict in about 1 check in {1 / LEVEL:.0f}."
    elif check.totals:
        yield (
            "That is no proof that they are fair. Totals hide much of a bias, and cannot say which"
            " die has it, so note each die's face if you can."
        )
    else:
        yield (
            f"That is no proof that they are fair. With {1 - LEVEL:.0%} confidence, a face could"
            f" still come up as seldom as {low} or as often as {high} of the time, against a fair"
            " 16.7%. Four times the throws would about halve the doubt. Only faces are counted,"
            " so a trick that pairs them, such as always making 7, would not show."
        )


def _by_die(check: Findings) -> Iterator[str]:
    tested = [each for each in named_tests(check) if each.test.is_enough]
    if biased := [each.words for each in tested if each.test.p < check.threshold]:
        found = "Bias shows" if check.verdict == "biased" else "The counts are uneven"
        yield f"{found} in {listed(biased, 'and')}."
    if sound := [each.words for each in tested if each.test.p >= check.threshold]:
        yield f"No bias shows in {listed(sound)}."
    if few := [each.words for each in named_tests(check) if not each.test.is_enough]:
        yield f"There are too few throws to test {listed(few)} alone."


def _mains(check: Findings) -> Iterator[Block]:
    if check.verdict == "too-few" or not check.mains:
        return
    rules = ", ".join((f"{check.rules.base.capitalize()} rules", *house_rules(check.rules)))
    counts = "these counts" if check.order == "by-die" else "the pooled counts"
    dice = "two such dice" if len(check.dice) == 1 else "the dice"
    yield Heading(f"The caster's chance, if {dice} kept to {counts} ({rules})")
    rows = (
        (main, "may never end", percent(each.fair), "")
        if each.win is None
        else (main, percent(each.win), percent(each.fair), signed_percent(each.win - each.fair))
        for main, each in check.mains.items()
    )
    yield Table(("Main", "These dice", "Fair dice", "Difference"), rows)
    if check.verdict == "biased-or-sorted":
        yield "These differences hold only if each die kept to its column."
    elif check.verdict != "biased":
        yield "These differences may be nothing but luck."
