"""The compiled loop. It holds no rules: rounds come from `draws`, and money from `money`.

Trials are played side by side in lanes, a round at a time, in short passes with no branches
that depend on the dice. The compiler turns those into vector instructions. All the lanes share
one array, at fixed offsets, so that it can see that no two fields overlap.
"""

import numpy as np

from hazard.analysis.simulator.draws import GUIDE_SHIFT, Draws, Integers, luck
from hazard.analysis.simulator.lines import labouchere_in_place
from hazard.analysis.simulator.money import is_won, plays_on, raise_gain, settled, stake_made
from hazard.analysis.simulator.plan import LARGEST_PURSE, LARGEST_TURNOVER, Terms
from hazard.core.payouts import FEE_EVERY
from hazard.match.strategies import LONGEST_LINE
from hazard.match.strategies import flat as strategy  # Replaced in each compiled copy.

# Also replaced. A user's strategy has guards against overflow, which leave it with real branches.
strategy_branches = False
# Also replaced, for the one strategy whose memory is not an integer.
is_labouchere = False

LANES = 256
_FIELDS = 21
(
    _TRIAL,
    _KEY,
    _PLAYING,
    _PURSE,
    _GAIN,
    _MEMORY,
    _WINS,
    _PEAK,
    _DRAWDOWN,
    _STAKED,
    _ROUNDS,
    _FEES,
    _STAKE,
    _LUCK,
    _FROM_RAISE,
    _ORDER,
    _MAY_RAISE,
    _LOT,
    _AGAINST,
    _ON,
    _CUT,
) = range(0, _FIELDS * LANES, LANES)
_ROUNDS_BETWEEN_SWEEPS = 32
# A count of wins is below FEE_EVERY, so the mask only tells the compiler that it is small.
_WINS_MASK = (1 << (FEE_EVERY - 1).bit_length()) - 1


def play_trials(terms: Terms, draws: Draws, key: int, first: int, results: Integers) -> bool:
    """Fill each column of `results` with a trial. False if one needs plain Python after all."""
    lanes = np.empty(_FIELDS * LANES, np.int64)
    lines = np.empty((LONGEST_LINE, LANES), np.int64)
    for start in range(0, results.shape[1], LANES):
        busy = min(LANES, results.shape[1] - start)
        lanes[:] = 0
        for i in range(busy):
            lanes[_TRIAL + i], lanes[_KEY + i] = start + i, luck(key, first + start + i)
            lanes[_PURSE + i] = lanes[_PEAK + i] = terms.purse
            lanes[_PLAYING + i] = plays_on(terms, terms.purse)
        played = 0
        while busy:
            for _ in range(min(_ROUNDS_BETWEEN_SWEEPS, terms.rounds - played)):
                if _ask(terms, lanes, lines, busy) < 0:
                    return False
                _stake_and_draw(terms, lanes, busy, played)
                if terms.raise_by:
                    _look_up_prices(draws, lanes, busy)
                    _raise(terms, draws.winning, lanes, busy)
                _settle(terms, draws.winning, lanes, busy)
                played += 1
            busy = _sweep(lanes, busy, played == terms.rounds, results)
            if busy < 0:
                return False
    return True


def _ask(terms: Terms, lanes: Integers, lines: Integers, busy: int) -> int:
    """Ask the strategy in each lane. The result is negative if any stake was."""
    signs = 0
    if strategy_branches:
        _order_losers_first(lanes, busy)
    for turn in range(min(busy, LANES)):
        i = lanes[_ORDER + turn] % LANES if strategy_branches else turn
        playing = lanes[_PLAYING + i] != 0
        purse, gain, memory = lanes[_PURSE + i], lanes[_GAIN + i], lanes[_MEMORY + i]
        # A finished lane is given the first round's arguments, since its own might be invalid.
        purse, gain, memory = (purse, gain, memory) if playing else (terms.purse, 0, 0)
        if is_labouchere:
            column = lanes[_TRIAL + i] % LANES  # A trial keeps it when the lanes close up.
            stake, kept = labouchere_in_place(terms.unit, gain, memory, lines, column)
        else:
            stake, kept = strategy(purse, terms.unit, gain, memory)
        # A bitwise or will not compile for floats, which would otherwise be cut short in silence.
        signs |= stake
        lanes[_STAKE + i], lanes[_MEMORY + i] = stake, kept | 0
    return signs


def _order_losers_first(lanes: Integers, busy: int) -> None:
    """Order the lanes so that a branch on the last gain goes the same way for long stretches."""
    front, back = 0, busy - 1
    for i in range(min(busy, LANES)):
        lost = lanes[_GAIN + i] < 0
        lanes[_ORDER + front % LANES] = lanes[_ORDER + back % LANES] = i
        front, back = front + lost, back - (not lost)


def _stake_and_draw(terms: Terms, lanes: Integers, busy: int, played: int) -> None:
    for i in range(min(busy, LANES)):
        stake = stake_made(
            terms, lanes[_STAKE + i], lanes[_PURSE + i], lanes[_WINS + i] & _WINS_MASK
        )
        lanes[_STAKE + i] = stake if lanes[_PLAYING + i] else 0
        lanes[_LUCK + i] = luck(lanes[_KEY + i], played)


def _look_up_prices(draws: Draws, lanes: Integers, busy: int) -> None:
    guide, bounds, prices = draws.guide, draws.bounds, draws.prices
    for i in range(min(busy, LANES)):
        drawn = lanes[_LUCK + i]
        end = np.uint8(guide[np.uint64(drawn >> GUIDE_SHIFT)])
        while drawn >= bounds[end]:
            end = np.uint8(end + 1)
        for column, field in enumerate((_MAY_RAISE, _LOT, _AGAINST, _ON, _CUT)):
            lanes[field + i] = prices[end, column]


def _raise(terms: Terms, winning: int, lanes: Integers, busy: int) -> None:
    for i in range(min(busy, LANES)):
        lanes[_FROM_RAISE + i] = raise_gain(
            lanes[_STAKE + i] * terms.raise_by * lanes[_MAY_RAISE + i],
            lanes[_PURSE + i] - lanes[_STAKE + i],
            is_won(terms, lanes[_LUCK + i] < winning),
            lanes[_LOT + i],
            lanes[_AGAINST + i],
            lanes[_ON + i],
            lanes[_CUT + i],
        )


def _settle(terms: Terms, winning: int, lanes: Integers, busy: int) -> None:
    for i in range(min(busy, LANES)):
        stake, won = lanes[_STAKE + i], is_won(terms, lanes[_LUCK + i] < winning)
        gain, fee, wins = settled(
            terms, stake, lanes[_FROM_RAISE + i], won, lanes[_WINS + i] & _WINS_MASK
        )
        purse = lanes[_PURSE + i] + gain
        peak = max(lanes[_PEAK + i], purse)
        lanes[_PURSE + i], lanes[_GAIN + i], lanes[_WINS + i] = purse, gain, wins
        lanes[_PEAK + i], lanes[_DRAWDOWN + i] = peak, max(lanes[_DRAWDOWN + i], peak - purse)
        lanes[_STAKED + i] += stake
        lanes[_FEES + i] += fee
        lanes[_ROUNDS + i] += stake > 0
        lanes[_PLAYING + i] = (stake > 0) & plays_on(terms, purse)


def _sweep(lanes: Integers, busy: int, last: bool, results: Integers) -> int:
    """Write out the finished lanes and close the gaps. Gives the lanes still busy, or -1."""
    for i in range(busy - 1, -1, -1):
        turnover = max(lanes[_STAKED + i], lanes[_FEES + i])
        if lanes[_PEAK + i] > LARGEST_PURSE or turnover > LARGEST_TURNOVER:
            return -1
        if last or not lanes[_PLAYING + i]:
            for row, field in enumerate((_PURSE, _DRAWDOWN, _STAKED, _ROUNDS, _FEES)):
                results[row, lanes[_TRIAL + i]] = lanes[field + i]
            busy -= 1
            if i < busy:
                for field in range(0, _STAKE, LANES):
                    lanes[field + i] = lanes[field + busy]
    return busy
