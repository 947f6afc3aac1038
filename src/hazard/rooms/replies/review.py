"""A game's review, in words and in the table's money."""

from collections.abc import Iterable
from itertools import starmap
from typing import TypedDict

from hazard.core.errors import DiceError
from hazard.core.rules import Rules
from hazard.exact.review_words import split_rows, swing_words
from hazard.exact.reviews import Review, Reviewer
from hazard.exact.tutor import Practice, mistake_words, practice
from hazard.match.challenge_words import daily_line
from hazard.records.money import unbroken
from hazard.records.record import Entry
from hazard.records.setup import Setup
from hazard.rooms.steps import Steps

_ENTRIES_A_STEP = 32


class Split(TypedDict):
    """A result, and how much of it was luck, choices and fees."""

    name: str
    net: str
    luck: str
    choices: str
    fees: str


class PlayerReview(Split):
    """One player's result in a sentence, and for each kind of bet that they made."""

    sentence: str
    kinds: list[Split]


class Score(TypedDict):
    """How a challenge was played. The `score`, out of 100, is null if it was given up."""

    par: float
    given_away: float
    score: int | None
    succeeded: bool
    hinted: bool
    daily_line: str | None
    mistakes: list[str]
    practice: list[Practice]


class ReviewReply(TypedDict):
    """Was it the dice, or was it me? `sentence` is for someone who holds no seat."""

    sentence: str
    players: list[PlayerReview]
    has_fees: bool
    footnote: str
    swings: list[str]
    challenge: Score | None


def review_reply(rules: Rules, entries: Iterable[Entry], setup: Setup) -> Steps[ReviewReply]:
    """Review the moves among these entries, or say why their dice allow no review."""
    reviewer = Reviewer(rules)
    try:
        for number, entry in enumerate(entries, start=1):
            reviewer.enter(entry)
            if not number % _ENTRIES_A_STEP:
                yield
    except DiceError as error:  # The game can still be opened and settled.
        empty = _in_words(Reviewer(rules).review(), setup)
        return {**empty, "sentence": f"There is no review: {error.message}.", "footnote": ""}
    return _in_words(reviewer.review(), setup)


def _in_words(review: Review, setup: Setup) -> ReviewReply:
    rules = review.rules
    players: list[PlayerReview] = []
    for name, result in review.players.items():
        own, *kinds = starmap(_split, split_rows(name, result, review.by_kind[name], rules))
        players.append({**own, "sentence": unbroken(review.sentence(name)), "kinds": kinds})
    score: Score | None = None
    if attempt := review.attempt:
        # Until the end, they would be a hint that nobody had asked for.
        told = () if attempt.score is None else review.marked
        score = {
            "par": attempt.par,
            "given_away": attempt.given_away,
            "score": attempt.score,
            "succeeded": attempt.chance == 1,
            "hinted": setup.hinted,
            "daily_line": daily_line(setup, attempt.score),
            "mistakes": [mistake_words(each) for each in told],
            "practice": [practice(each) for each in told],
        }
    swings = [unbroken(swing_words(swing, rules)) for swing in review.swings]
    return {
        "sentence": unbroken(review.sentence()),
        "players": players,
        "has_fees": review.has_fees(),
        "footnote": review.footnote(),
        "swings": swings,
        "challenge": score,
    }


def _split(name: str, net: str, luck: str, choices: str, fees: str) -> Split:
    return {"name": name, "net": net, "luck": luck, "choices": choices, "fees": fees}
