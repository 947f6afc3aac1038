"""Rounds played throw by throw, to set beside the exact chance of winning."""

from math import ceil, sqrt
from typing import TypedDict

from hazard.core.errors import DiceError
from hazard.core.round import Position, judge
from hazard.exact import RoundOdds
from hazard.exact.outcomes import start_position
from hazard.play.randomness import random_throws
from hazard.text.figures import percent

LEAST_ROUNDS, MOST_ROUNDS = 10, 10_000
_MOST_POINTS = 500
_BATCH = 500


class Point(TypedDict):
    """The win rate so far, and two standard errors either side of the exact chance."""

    round: int
    rate: float
    low: float
    high: float


class Trial(TypedDict):
    """Rounds that were played, beside the exact chance to `win`."""

    rounds: int
    wins: int
    throws: int
    percent: str
    win: str
    points: list[Point]


def play_trial(odds: RoundOdds, rounds: int, seed: int | None, most_throws: int) -> Trial:
    """The running win rate, and a band of two standard errors about the exact chance."""
    too_long = DiceError(
        "too-many-throws",
        f"with these dice {rounds:,} rounds would take more than {most_throws:,} throws;"
        " play fewer rounds, or load the dice less heavily",
    )
    if odds.throws * rounds > most_throws:
        raise too_long
    start, totals = (
        start_position(odds.rules, odds.dice),
        map(sum, random_throws(odds.dice, seed, _BATCH)),
    )
    exact, every = float(odds.win), ceil(rounds / _MOST_POINTS)
    wins, throws, points = 0, 0, []
    for played in range(1, rounds + 1):
        result = judge(odds.rules, start, next(totals))
        throws += 1
        while isinstance(result, Position):
            # A modest mean can hide a rare round that is all but endless.
            if throws >= most_throws:
                raise too_long
            result = judge(odds.rules, result, next(totals))
            throws += 1
        wins += result.won
        if played % every == 0 or played in (1, rounds):
            points.append(_point(played, wins, exact))
    return {
        "rounds": rounds,
        "wins": wins,
        "throws": throws,
        "percent": percent(wins / rounds),
        "win": str(odds.win),
        "points": points,
    }


def _point(played: int, wins: int, exact: float) -> Point:
    spread = 2 * sqrt(exact * (1 - exact) / played)
    low, high = round(max(0, exact - spread), 5), round(min(1, exact + spread), 5)
    return {"round": played, "rate": round(wins / played, 5), "low": low, "high": high}
