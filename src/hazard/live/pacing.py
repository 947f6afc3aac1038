"""How each move changes the flow of live play: its clocks, and who has answered."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf

from hazard.core import moves
from hazard.core.engine import Step
from hazard.core.events import BoxPassed, RoundEnded
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.live.flow import Flow, Pace
from hazard.play.history import AnyThrow
from hazard.play.turns import answered_by_betting


def restarted(flow: Flow, table: Table, now: float) -> Flow:
    """Every clock starts again, and only those who have covered have answered."""
    return Flow(
        quiet_until=now,
        asked_at=now,
        turn_began=now,
        answered=answered_by_betting(table),
        started=flow.started,
        taps=flow.taps,
        shake=flow.shake,
    )


def after_step(flow: Flow, before: Table, step: Step, pace: Pace, now: float) -> Flow:
    """The flow once a move has been made."""
    move = step.move
    quiet_until = max(now, flow.quiet_until)
    if isinstance(move, moves.Throw):
        quiet_until = now + pace.result * (2 if move.manner == "coaxed" else 1)
    if before.over or any(isinstance(event, RoundEnded | BoxPassed) for event in step.events):
        payout = pace.payout if isinstance(move, moves.Throw) else 0
        return replace(restarted(flow, step.table, now), quiet_until=quiet_until + payout)
    flow = replace(flow, quiet_until=quiet_until)
    if isinstance(move, AnyThrow):
        return replace(flow, lands_at=None, manner=None, turn_began=now, throws=flow.throws + 1)
    if move.player == before.caster:
        flow = replace(flow, turn_began=now, caster_absent=False)
        if isinstance(move, moves.Stake | moves.Raise | moves.Withdraw):
            return replace(flow, asked_at=now, answered=(), inside=(), came_late=(), started=True)
    elif isinstance(move, moves.Cover | moves.Withdraw | moves.Leave):
        flow = after_answer(flow, move.player, is_in=False)
        if flow.inside and not uncovered(step.table):  # No share is left for them, so ask again.
            answered = tuple(name for name in flow.answered if name not in flow.inside)
            return replace(flow, answered=answered, inside=())
    return flow


def after_answer(flow: Flow, player: str, *, is_in: bool) -> Flow:
    """The flow once a fader has made up their mind."""
    answered = flow.answered if player in flow.answered else (*flow.answered, player)
    inside = tuple(name for name in flow.inside if name != player) + (player,) * is_in
    return replace(flow, answered=answered, inside=inside)


def after_undo(flow: Flow, restored: Table, undone: Sequence[moves.Move], now: float) -> Flow:
    """A fader is asked again, but second thoughts win nobody more time."""
    if any(isinstance(move, AnyThrow) or move.player == restored.caster for move in undone):
        return restarted(flow, restored, now)
    players = {move.player for move in undone if isinstance(move, moves.Cover)}
    return replace(flow, answered=tuple(name for name in flow.answered if name not in players))


def after_arrival(flow: Flow, faders: Iterable[str], pace: Pace, now: float) -> Flow:
    """Faders who come while a bet is open get their whole time, once, and the caster some after."""
    late = tuple(name for name in faders if name not in flow.came_late)
    if not late or pace.betting == inf:
        return flow
    turn_began = max(flow.turn_began, min(now, now + 2 * pace.betting - pace.turn))
    return replace(flow, asked_at=now, turn_began=turn_began, came_late=(*flow.came_late, *late))


def after_pause(flow: Flow, seconds: float, now: float) -> Flow:
    """The flow once its clocks have stood still for a while."""
    times = (flow.asked_at, flow.turn_began, flow.offered_at)
    asked_at, turn_began, offered_at = (min(now, at + seconds) for at in times)
    return replace(flow, asked_at=asked_at, turn_began=turn_began, offered_at=offered_at)
