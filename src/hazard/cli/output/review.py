"""A review as tables to read."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from hazard.cli.output.formats import table
from hazard.core.rules import Rules
from hazard.exact.luck import Result
from hazard.exact.review_words import about, footnote, mistake_words, sentence, swing_words
from hazard.exact.reviews import Review
from hazard.records.explain import conditions_and_fee
from hazard.records.money import show_gain

_MISTAKES_SHOWN = 5


def review_page(review: Review) -> Group:
    """The whole of a review."""
    heading = conditions_and_fee(review.rules, review.dice)
    return Group(heading, Text(sentence(review), "bold"), *_details(review))


def mistakes(review: Review) -> Iterator[RenderableType]:
    """The costliest decisions of an attempt at a goal, with the better moves."""
    if review.attempt and review.attempt.mistakes:
        yield Text("\nThe costliest decisions", "bold")
        yield from map(mistake_words, review.attempt.mistakes[:_MISTAKES_SHOWN])


def _details(review: Review) -> Iterator[RenderableType]:
    yield from mistakes(review)
    if not review.running:
        return
    rows = []
    for name, result in review.players.items():
        rows.append(_row(name, result, review.rules))
        kinds = review.by_kind[name].items()
        rows += [_row(f"  {kind}", each, review.rules) for kind, each in kinds if each != Result()]
    yield ""
    yield table(("Player", "Net", "Luck", "Choices", "Fees"), rows)
    yield f"\n{footnote(review)}"
    if review.swings:
        yield Text("\nThe throws that swung the game", "bold")
        yield from (swing_words(swing, review.rules) for swing in review.swings)


def _row(name: str, result: Result, rules: Rules) -> tuple[str, ...]:
    fees = show_gain(-result.fees, rules) if result.fees else ""
    luck, choices = about(result.luck, rules), about(result.choices, rules)
    return name, show_gain(result.net, rules), luck, choices, fees
