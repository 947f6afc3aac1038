"""The purses over a game, for its chart."""

from typing import TypedDict

from hazard.play.history import History

_MOST_POINTS = 200


class Winnings(TypedDict):
    """Each player's purse after each of these rounds, or null where they had no seat."""

    rounds: list[int]
    purses: dict[str, list[int | None]]


def winnings(history: History) -> Winnings:
    """The purses at evenly spaced rounds, and at the latest."""
    rounds, ledger = history.rounds, history.table.ledger
    stride = len(rounds) // (_MOST_POINTS - 2) + 1
    numbers = sorted({*range(0, len(rounds), stride), len(rounds)})
    if rounds:
        first = rounds[0]
        start = {name: purse - first.gains.get(name, 0) for name, purse in first.purses.items()}
    else:
        start = {name: ledger.worth(name) for name in ledger.purses}
    points = [rounds[number - 1].purses if number else start for number in numbers]
    names = dict.fromkeys(name for point in points for name in point)
    return {"rounds": numbers, "purses": {n: [point.get(n) for point in points] for n in names}}
