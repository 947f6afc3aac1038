"""A check of real dice, in tables and plain words."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from hazard.cli.output.formats import table
from hazard.core.dice import FACES
from hazard.core.wording import listed
from hazard.exact.fairness import FEWEST_THROWS, LEVEL, DiceCheck, deciding_tests
from hazard.text.explain import house_rules
from hazard.text.figures import counted, percent, signed_percent

_VERDICTS = {
    "biased": "these dice are biased",
    "no-bias-found": "no sign of bias",
    "too-few": "too few throws to tell",
}
_WHY_POOLED = {
    "record": "A game record does not say which die is which, and people often note the higher"
    " face first",
    "sorted": "These pairs look sorted, with the higher or the lower face first, which makes"
    " even fair dice seem biased one by one",
}


def headline(check: DiceCheck) -> str:
    """The verdict in a line."""
    return f"{counted(check.throws, 'throw')}: {_VERDICTS[check.verdict]}"


def check_page(check: DiceCheck) -> Group:
    """The counts and tests, what follows from them, and each main."""
    noun = "die" if check.order == "by-die" else "face"
    names = (f"First {noun}", f"Second {noun}", "Pooled")
    rows = (
        (name, *(f"{count:,}" for count in test.counts), f"{test.chi2:,.2f}", _p(test.p))
        for name, test in zip(names, (*check.dice, check.pooled), strict=True)
    )
    return Group(
        Text(f"{headline(check)}\n", "bold"),
        table(("", *map(str, FACES), "Chi-squared", "p"), rows),
        *(f"\n{words}" for words in _conclusions(check)),
        *_mains(check),
    )


def _p(p: float) -> str:
    return "<0.0001" if p < 0.0001 else f"{p:.4f}"


def _conclusions(check: DiceCheck) -> Iterator[str]:
    if check.verdict == "too-few":
        yield (
            f"The test needs at least {FEWEST_THROWS} throws, and a slight bias takes thousands to"
            " show. Read nothing into these figures yet."
        )
        return
    how = f"p is how often fair dice would stray as far. At the {LEVEL:.0%} level,"
    if check.order == "by-die":
        yield f"{how} shared among the three tests, a p below {check.threshold:.4f} shows bias."
        found: dict[bool, list[str]] = {True: [], False: []}
        names = ("the first die", "the second die", "both pooled")
        for name, test in zip(names, deciding_tests(check), strict=True):
            found[test.p < check.threshold].append(name)
        yield " ".join(
            f"{'Bias' if biased else 'No bias'} shows in {listed(each, 'and' if biased else 'or')}."
            for biased, each in found.items()
            if each
        )
    else:
        yield (
            f"{_WHY_POOLED[check.order]}, so the verdict rests on the pooled test alone. It cannot"
            " see two dice whose biases cancel out."
        )
        yield f"{how} a pooled p below {check.threshold:g} shows bias."
    low, high = (percent(end, 1) for end in check.face_range)
    if check.verdict == "biased":
        yield f"Fair dice get this verdict in about 1 check in {1 / LEVEL:.0f}."
    else:
        yield (
            f"That is no proof that they are fair. With {1 - LEVEL:.0%} confidence, a face could"
            f" still come up as seldom as {low} or as often as {high} of the time, against a fair"
            " 16.7%. Four times the throws would about halve the doubt. Only faces are counted,"
            " so a trick that pairs them, such as always making 7, would not show."
        )


def _mains(check: DiceCheck) -> Iterator[RenderableType]:
    if check.verdict == "too-few":
        return
    rules = ", ".join((f"{check.rules.base.capitalize()} rules", *house_rules(check.rules)))
    counts = "these counts" if check.order == "by-die" else "the pooled counts"
    yield Text(f"\nThe caster's chance, if the dice kept to {counts} ({rules})", "bold")
    rows = (
        (main, "may never end", percent(each.fair), "")
        if each.win is None
        else (main, percent(each.win), percent(each.fair), signed_percent(each.win - each.fair))
        for main, each in check.mains.items()
    )
    yield table(("Main", "These dice", "Fair dice", "Difference"), rows)
    if check.verdict != "biased":
        yield "\nThese differences may be nothing but luck."
