"""A check of real dice, as a picture."""

from hazard.exact.dice_check.findings import Findings, deciding_tests, named_tests
from hazard.exact.dice_check.statistics import LEVEL
from hazard.records.figures import signed_percent
from hazard.report.picture import (
    BAIZE,
    BRASS,
    INK,
    OXBLOOD,
    PLUM,
    SLATE,
    Axis,
    Bars,
    Level,
    Line,
    Panel,
)

_DICE_STYLES = {
    "red": (OXBLOOD, "o"),
    "blue": (SLATE, "s"),
    "yellow": (BRASS, "D"),
    "purple": (PLUM, "v"),
    "black": (INK, "P"),
}


def panels(check: Findings) -> list[Panel]:
    """Each face's share beside a fair die's, and what that does to each main."""
    return [_shares(check), _mains(check)] if check.mains else [_shares(check)]


def _shares(check: Findings) -> Panel:
    # Sorted faces would show a bias that the dice do not have, so only deciding tests are drawn.
    *dice, last = (each for each in named_tests(check) if each.test in deciding_tests(check))
    # More dice than styles would be a blur, so those that stray furthest stand for the rest.
    furthest = sorted(dice, key=lambda each: -each.test.chi2)[: len(_DICE_STYLES)]
    # A die that is called blue must not be drawn in red.
    spare = dict(_DICE_STYLES)
    own = [(each, spare.pop(each.key.lower(), None)) for each in dice if each in furthest]
    drawn = [(each, style or spare.pop(next(iter(spare)))) for each, style in own]
    drawn.append((last, (BAIZE, "^")))
    ways, step, lines = last.test.ways, min(0.2, 0.7 / len(drawn)), []
    for at, ((test, _, label, _), (colour, marker)) in enumerate(drawn):
        places = [each + (at - (len(drawn) - 1) / 2) * step for each in ways]
        shares = [count / (sum(test.counts) or 1) for count in test.counts]
        lines.append(Line(places, shares, label, colour, marker, test.ranges(LEVEL)))
    noun, fair = ("total", "Fair dice") if check.totals else ("face", "A fair die")
    steps = [(n + side, ways[n] / sum(ways.values())) for n in ways for side in (-0.5, 0.5)]
    x, y = zip(*steps, strict=True)
    lines.append(Line(x, y, fair, INK, ":"))
    title = f"How often each {noun} fell, with {1 - LEVEL:.0%} intervals"
    if len(furthest) < len(dice):
        title += f": the {len(furthest)} least even of {len(dice)} dice"
    return Panel(title, lines, Axis(noun.capitalize(), ticks=[*ways]), Axis(kind="share"))


def _mains(check: Findings) -> Panel:
    changes = [None if e.win is None else float(e.win - e.fair) for e in check.mains.values()]
    texts = ["endless" if each is None else signed_percent(each) for each in changes]
    bars = Bars(check.rules.mains, [each or 0 for each in changes], colour=BRASS, texts=texts)
    x = Axis(
        "Main, with two such dice" if len(check.dice) == 1 else "Main", ticks=check.rules.mains
    )
    title = "The caster's chance, less that with fair dice"
    return Panel(title, [bars, Level("y", 0)], x, Axis(kind="share"))
