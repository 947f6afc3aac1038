"""Planning an action in time: what cannot be done just now, the dice in the air, and the clocks."""

from dataclasses import replace

from hazard.core import moves
from hazard.core.engine import apply
from hazard.core.errors import IllegalMoveError
from hazard.core.names import with_verb
from hazard.core.throws import require_throw_possible
from hazard.live.game import LiveGame
from hazard.live.pacing import after_step, after_undo
from hazard.live.timing import Hold, Hurry, Land, Lapse, LiveAction, TimedChange, TimeOut, Together
from hazard.match import planning
from hazard.match.actions import Answer, CashOut, PlannedChange, Remark, SeatBot
from hazard.match.cast import least_act
from hazard.match.permissions import require_allowed, require_unfinished
from hazard.records.record import Note

_HOLD = 10  # seconds
_COMING_AND_GOING = (moves.Sit, moves.Buy, moves.Leave, CashOut, SeatBot)
_ALLOWED_IN_THE_AIR = (*_COMING_AND_GOING, moves.CallDice, Hold, Land)


def plan(live: LiveGame, action: LiveAction) -> TimedChange:
    """The change that an action would make, or an `IllegalMoveError`. It changes nothing."""
    match, clocks, now = live.match, live.clocks, live.clock()
    _require_timely(live, action)
    match action:
        case Hold() | Hurry():
            require_unfinished(match)
            return _plan_pace(live, action)
        case Lapse():
            return _plan_lapse(live, action)
        case Together(acts):
            return _timed(live, planning.plan_acts(match, *acts))
        case Land():
            return _plan_landing(live, clocks.manner)
        case TimeOut():
            return _plan_time_out(live)
        case moves.Throw(faces=None) if match.setup.dice != "real":
            require_allowed(live.turn, action)
            return _plan_launch(live, action)
        case moves.CallDice() if match.setup.dice != "real":
            call = planning.plan(live.turn, action)  # The engine's own refusal says more.
            if clocks.lands_at is None:
                raise IllegalMoveError("not-in-the-air", "there are no dice in the air to call")
            if live.shaker:
                return TimedChange(clocks=live.shaker.seal(clocks, call.steps[0].move.player))
            return _timed(live, call)
        case CashOut(player) if clocks.lands_at is not None:
            planning.plan(live.turn, moves.Leave(player))  # Bets are locked, so there must be none.
            return _timed(live, planning.plan(live.turn, action))
        case Answer() if live.scheduler.is_asking:
            change = _timed(live, planning.plan(live.turn, action))
            return replace(change, clocks=replace(clocks, turn_began=now))
        case _:
            return _timed(live, planning.plan(live.turn, action))


def _require_timely(live: LiveGame, action: LiveAction) -> None:
    clocks = live.clocks
    if clocks.lands_at is not None and not isinstance(action, _ALLOWED_IN_THE_AIR):
        raise IllegalMoveError("in-the-air", "the dice are in the air; wait until they land")
    if clocks.shake.pinned and isinstance(action, moves.Leave | CashOut):
        raise IllegalMoveError("in-the-air", "nobody may leave until the dice have landed")
    if clocks.shake.sealed and isinstance(action, moves.CallDice):
        raise IllegalMoveError("not-in-the-air", "too late: the calls on this throw are closed")


def _timed(live: LiveGame, change: PlannedChange) -> TimedChange:
    """A match's change, with what it does to the clocks."""
    table, clocks, now = live.table, live.clocks, live.clock()
    if undone := change.undone_moves:
        clocks = after_undo(clocks, live.history.table_before(len(undone)), undone, now)
    for step in change.steps:
        clocks = after_step(clocks, table, step, live.tempo(step.table.betting_open), now)
        if isinstance(step.move, moves.Offer) and step.move.player in live.match.bots:
            clocks = replace(clocks, offered_at=now)
        if isinstance(step.move, moves.Sit) and len(live.match.people) == 1:
            clocks = replace(clocks, asked_at=now, turn_began=now)  # Till now, no timer ran.
        table = step.table
    return TimedChange(
        done=change.done, undone=change.undone, remarks=change.remarks, clocks=clocks
    )


def _plan_pace(live: LiveGame, action: Hold | Hurry) -> TimedChange:
    clocks, now = live.clocks, live.clock()
    if isinstance(action, Hurry):
        if not live.may_hurry:
            raise IllegalMoveError("cannot-hurry", "there is nothing to skip just now")
        return TimedChange(clocks=replace(clocks, hurrying=True, quiet_until=now, held_until=0))
    if action.is_on:
        return TimedChange(clocks=replace(clocks, held_until=now + _HOLD))
    if not live.scheduler.is_lone:
        return live.no_change()  # A friend may still be holding on.
    # An offer that was held may not have been seen yet, so its time begins again.
    return TimedChange(clocks=replace(clocks, held_until=0, offered_at=now))


def _plan_lapse(live: LiveGame, lapse: Lapse) -> TimedChange:
    """Silence is sitting out."""
    clocks, now, question = live.clocks, live.clock(), live.turn.question
    if live.match.setup.is_guided:
        return _timed(live, planning.plan_acts(live.match, least_act(live.match, lapse.players[0])))
    done = tuple(Answer(player, is_in=False).note() for player in lapse.players)
    if not (lapse.is_offer and question):
        told = " ".join(f"{with_verb(player, 'is')} out of this bet." for player in lapse.players)
        return TimedChange(done=done, remarks=(Remark("answered", told),), clocks=clocks)
    waited, number = now - clocks.offered_at, question.number
    told = f"Offer {number} had no answer in {waited:.0f} seconds, so play goes on."
    if clocks.hurrying:
        told = f"{with_verb(lapse.players[0], 'lets')} offer {number} go by."
    clocks = replace(clocks, turn_began=now)
    return TimedChange(done=done, remarks=(Remark("lapsed", told),), clocks=clocks)


def _plan_launch(live: LiveGame, throw: moves.Throw) -> TimedChange:
    table, clocks = live.table, replace(live.clocks, caster_absent=False)
    table.require_caster(table.seated(throw.player), "throw")
    require_throw_possible(table)
    if not any(table.calls_left(player) for player in table.ledger.purses):
        landed = _plan_landing(live, throw.manner)
        return replace(landed, clocks=replace(landed.clocks, caster_absent=False))
    shake = live.shaker.pin(clocks.shake) if live.shaker else clocks.shake
    lands_at = live.clock() + live.tempo().air
    return TimedChange(clocks=replace(clocks, lands_at=lands_at, manner=throw.manner, shake=shake))


def _plan_time_out(live: LiveGame) -> TimedChange:
    """The box passes if it can. Otherwise the groom-porter throws until the round ends."""
    caster = live.table.caster or ""
    if live.match.setup.is_guided:
        least = planning.plan_acts(live.match, least_act(live.match, caster))
        return replace(_timed(live, least), timed_out=caster)
    if live.table.betting_open:
        passed = planning.plan_acts(live.match, moves.Pass(caster))
        noted = PlannedChange(done=(*passed.done, Note("timed-out", caster)))
        return replace(_timed(live, noted), timed_out=caster)
    thrown = _plan_launch(live, moves.Throw(caster))
    goes_on = not (thrown.steps and thrown.steps[0].table.betting_open)
    newly = None if live.clocks.caster_absent else caster
    return replace(thrown, clocks=replace(thrown.clocks, caster_absent=goes_on), timed_out=newly)


def _plan_landing(live: LiveGame, manner: moves.Manner | None) -> TimedChange:
    if live.shaker is None:
        throw = moves.Throw(live.table.caster or "", None, manner)
        return _timed(live, planning.plan_acts(live.match, throw))
    if not live.clocks.shake.sealed:
        return TimedChange(clocks=live.shaker.seal(replace(live.clocks, manner=manner)))
    shaken = live.shaker.result(live.clocks)
    landed = _timed(live, PlannedChange(done=(*shaken.notes, apply(live.table, shaken.move))))
    return replace(
        landed, clocks=replace(landed.clocks, shake=shaken.following), proof=shaken.proof
    )
