"""The money over a game, for its chart."""

from bisect import bisect_left
from itertools import accumulate
from typing import TypedDict

from hazard.core.events import Left
from hazard.core.names import name_key
from hazard.core.rules import SEATS
from hazard.match.reckoning import all_nets
from hazard.records.history import History

_MOST_POINTS = 200


class Winnings(TypedDict):
    """What each player had won after each of these rounds, or null before they first sat.

    `bought` has the chips that they had bought since. Both are for twelve at most: the seated,
    then the last to leave. They are as of change `seq`.
    """

    seq: int
    rounds: list[int]
    nets: dict[str, list[int | None]]
    bought: dict[str, list[int]]


def winnings(history: History, seq: int) -> Winnings:
    """The money at evenly spaced rounds, and at the latest."""
    rounds = history.rounds
    stride = len(rounds) // (_MOST_POINTS - 2) + 1
    numbers = sorted({*range(0, len(rounds), stride), len(rounds)})
    nets = _nets(history, numbers)
    bought = {name_key(name): [0] * len(numbers) for name in nets}
    for after, buyer, amount in history.accounts.purchases():
        if line := bought.get(name_key(buyer)):
            line[bisect_left(numbers, after)] += amount
    return {
        "seq": seq,
        "rounds": numbers,
        "nets": nets,
        "bought": {name: list(accumulate(bought[name_key(name)])) for name in nets},
    }


def _nets(history: History, numbers: list[int]) -> dict[str, list[int | None]]:
    """In the order of first sitting. The last point is the present, as in the reckoning."""
    accounts, now = history.accounts, all_nets(history)
    latest = [*history.table.ledger.purses, *(d.left.player for d in reversed(accounts.departures))]
    charted = list(dict.fromkeys(map(name_key, latest)))[:SEATS]
    brought: dict[str, int] = {}  # Less what was taken away.
    points, done = [], 0
    for number in numbers[:-1]:
        while done < len(accounts.transfers) and accounts.transfers[done].rounds < number:
            event = accounts.transfers[done].event
            key, sign = name_key(event.player), -1 if isinstance(event, Left) else 1
            brought[key] = brought.get(key, 0) + sign * event.amount
            done += 1
        purses = history.rounds[number - 1].purses if number else {}
        held = {name_key(name): purse for name, purse in purses.items()}
        points.append({key: held.get(key, 0) - brought.get(key, 0) for key in charted})
    first: dict[str, int] = {}
    for rounds, event in accounts.transfers:
        first.setdefault(name_key(event.player), bisect_left(numbers, rounds))
    spellings = {name_key(name): name for name in now}
    return {
        spellings[key]: [*[None] * at, *(point[key] for point in points[at:]), now[spellings[key]]]
        for key, at in first.items()
        if key in charted
    }
