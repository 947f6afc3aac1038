"""How each move, and each coming and going, changes the clocks."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

from hazard.core import moves
from hazard.core.engine import Step
from hazard.core.events import BoxPassed, RoundEnded
from hazard.core.table import Table
from hazard.live.timing import Clocks, Pace
from hazard.records.history import AnyThrow


def restarted(clocks: Clocks, now: float) -> Clocks:
    """Every clock starts again."""
    return Clocks(
        quiet_until=now, asked_at=now, turn_began=now, started=clocks.started, shake=clocks.shake
    )


def after_step(clocks: Clocks, before: Table, step: Step, pace: Pace, now: float) -> Clocks:
    """The clocks once a move has been made."""
    move = step.move
    quiet_until = max(now, clocks.quiet_until)
    if isinstance(move, moves.Throw):
        quiet_until = now + pace.result * (2 if move.manner == "coaxed" else 1)
    if before.over or any(isinstance(event, RoundEnded | BoxPassed) for event in step.events):
        payout = pace.payout if isinstance(move, moves.Throw) else 0
        return replace(restarted(clocks, now), quiet_until=quiet_until + payout)
    clocks = replace(clocks, quiet_until=quiet_until)
    if isinstance(move, AnyThrow):
        return replace(clocks, lands_at=None, manner=None, turn_began=now, throws=clocks.throws + 1)
    if move.player == before.caster:
        clocks = replace(clocks, turn_began=now, caster_absent=False)
        if isinstance(move, moves.Stake | moves.Raise | moves.Withdraw):
            return replace(clocks, asked_at=now, came_late=(), started=True)
    return clocks


def after_undo(clocks: Clocks, restored: Table, undone: Iterable[moves.Move], now: float) -> Clocks:
    """A fader's second thoughts win nobody more time."""
    if any(isinstance(move, AnyThrow) or move.player == restored.caster for move in undone):
        return restarted(clocks, now)
    return clocks


def after_arrival(clocks: Clocks, faders: Iterable[str], pace: Pace, now: float) -> Clocks:
    """Faders who come while a bet is open get their whole time, once, and the caster some after."""
    late = tuple(name for name in faders if name not in clocks.came_late)
    if not late or pace.betting == inf:
        return clocks
    turn_began = max(clocks.turn_began, min(now, now + 2 * pace.betting - pace.turn))
    return replace(clocks, asked_at=now, turn_began=turn_began, came_late=clocks.came_late + late)


def after_pause(clocks: Clocks, seconds: float, now: float) -> Clocks:
    """The clocks once they have stood still for a while."""
    times = (clocks.asked_at, clocks.turn_began, clocks.offered_at)
    asked_at, turn_began, offered_at = (min(now, at + seconds) for at in times)
    return replace(clocks, asked_at=asked_at, turn_began=turn_began, offered_at=offered_at)
