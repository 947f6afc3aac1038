"""Rounds played throw by throw, to set beside the exact chance of winning."""

from collections.abc import Generator
from math import ceil, sqrt
from typing import TypedDict

from hazard.core.errors import DiceError
from hazard.core.round import Position, Reason, judge
from hazard.exact.odds import RoundOdds
from hazard.exact.outcomes import start_position
from hazard.records.figures import percent
from hazard.records.randomness import random_throws

LEAST_ROUNDS, MOST_ROUNDS = 10, 10_000
_MOST_POINTS = 500
_BATCH = 500
_THROWS_IN_A_STEP = 1000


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


def play_trial(
    odds: RoundOdds, rounds: int, seed: int | None, most_throws: int
) -> Generator[None, None, Trial]:
    """The running win rate, and a band of two standard errors about the exact chance.

    It pauses every so many throws, so that a server can attend to its tables.
    """
    too_long = DiceError(
        "too-many-throws",
        f"with these dice {rounds:,} rounds would take more than {most_throws:,} throws;"
        " play fewer rounds, or load the dice less heavily",
    )
    if odds.throws * rounds > most_throws:
        raise too_long
    start, throwing = start_position(odds.rules, odds.dice), random_throws(odds.dice, seed, _BATCH)
    exact, every = float(odds.win), ceil(rounds / _MOST_POINTS)
    wins, throws, points = 0, 0, []
    for played in range(1, rounds + 1):
        at: Position | Reason = start
        while isinstance(at, Position):
            # A modest mean can hide a rare round that is all but endless.
            if throws >= most_throws:
                raise too_long
            at, throws = judge(odds.rules, at, sum(next(throwing))), throws + 1
            if not throws % _THROWS_IN_A_STEP:
                yield
        wins += at.won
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
