"""How each move changes the flow of live play: its clocks, and who has answered."""

from collections.abc import Sequence
from dataclasses import replace

from hazard.core import moves
from hazard.core.engine import Step
from hazard.core.events import BoxPassed, RoundEnded
from hazard.core.table import Table
from hazard.live.flow import Flow, Pace, Shake
from hazard.play.history import AnyThrow


def fresh_flow(table: Table, now: float, shake: Shake) -> Flow:
    """Every clock starts again, and only those who have covered have answered."""
    answered = tuple(table.bets.covers if table.betting_open else table.bets.raise_covers)
    return Flow(quiet_until=now, asked_at=now, turn_began=now, answered=answered, shake=shake)


def after_step(flow: Flow, before: Table, step: Step, pace: Pace, now: float) -> Flow:
    """The flow once a move has been made."""
    move = step.move
    quiet_until = max(now, flow.quiet_until)
    if isinstance(move, moves.Throw):
        quiet_until = now + pace.result * (2 if move.manner == "coaxed" else 1)
    if before.over or any(isinstance(event, RoundEnded | BoxPassed) for event in step.events):
        return replace(fresh_flow(step.table, now, flow.shake), quiet_until=quiet_until)
    flow = replace(flow, quiet_until=quiet_until)
    if isinstance(move, AnyThrow):
        return replace(flow, lands_at=None, manner=None, turn_began=now)
    if move.player == before.caster:
        flow = replace(flow, turn_began=now, caster_absent=False)
        if isinstance(move, moves.Stake | moves.Raise | moves.Withdraw):
            return replace(flow, asked_at=now, answered=(), inside=())
    elif isinstance(move, moves.Cover | moves.Withdraw | moves.Leave):
        return after_answer(flow, move.player, is_in=False)
    return flow


def after_answer(flow: Flow, player: str, *, is_in: bool) -> Flow:
    """The flow once a fader has made up their mind."""
    answered = flow.answered if player in flow.answered else (*flow.answered, player)
    inside = tuple(name for name in flow.inside if name != player) + (player,) * is_in
    return replace(flow, answered=answered, inside=inside)


def after_undo(flow: Flow, restored: Table, undone: Sequence[moves.Move], now: float) -> Flow:
    """Faders are asked again, but their second thoughts win the caster no more time."""
    fresh = fresh_flow(restored, now, flow.shake)
    if any(isinstance(move, AnyThrow) or move.player == restored.caster for move in undone):
        return fresh
    return replace(fresh, turn_began=flow.turn_began, caster_absent=flow.caster_absent)
