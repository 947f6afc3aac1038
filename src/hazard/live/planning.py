"""Working out all that an action would do, without doing it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from hazard.bots.characters import CHARACTERS, bot_note, next_bot
from hazard.core import moves
from hazard.core.engine import allows, apply
from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Move
from hazard.core.names import does
from hazard.core.throws import require_throw_possible
from hazard.core.wording import mend, quote
from hazard.live.actions import (
    Action,
    Answer,
    CashOut,
    Hint,
    Hold,
    Hurry,
    Land,
    Lapse,
    Repeat,
    SeatBot,
    SitOut,
    Stop,
    TimeOut,
    Together,
    Undo,
)
from hazard.live.allowed import dice_are_not_real, permitted, require_timely
from hazard.live.coaching import plan_hint
from hazard.live.flow import Change, Remark
from hazard.live.pacing import after_answer, after_step
from hazard.live.undo import latest_tap, plan_undo
from hazard.play.legal import LegalMove
from hazard.play.randomness import roll
from hazard.play.setup import Setup

if TYPE_CHECKING:
    from hazard.live.game import LiveGame

_HOLD = 10  # seconds


def plan_action(live: "LiveGame", action: Action) -> Change:
    """The change that an action would make, or an `IllegalMoveError`."""
    require_timely(live, action)
    match action:
        case Answer():
            return _plan_answer(live, action)
        case SitOut(players):
            return _plan_answers(live, *(Answer(player, is_in=False) for player in players))
        case Lapse():
            return _plan_declining(live, live.agenda.asked(), in_time=False)
        case Hold(_, is_on=False) if not live.agenda.is_lone:
            return Change(live.flow)  # A friend may still be holding on.
        case Hold(_, is_on):
            return Change(replace(live.flow, held_until=(live.clock() + _HOLD) * is_on))
        case Hurry():
            if not live.may_hurry:
                raise IllegalMoveError("cannot-hurry", "there is nothing to skip just now")
            return Change(replace(live.flow, hurrying=True, quiet_until=live.clock(), held_until=0))
        case Hint():
            return plan_hint(live.history, live.setup, live.flow)
        case Undo(player):
            tap = latest_tap(live.history, live.flow, live.bots, live.setup.dice)
            return plan_undo(live.history, live.flow, tap, player, live.clock())
        case CashOut(player):
            return _plan_cash_out(live, live.table.seated(player))
        case Repeat(players):
            if not (again := live.repeatable(players)):
                raise IllegalMoveError("nothing-to-repeat", "there are no bets to repeat now")
            return _plan_moves(live, *again)
        case SeatBot(character):
            return _plan_bot(live, character)
        case Together(together):
            return _plan_moves(live, *together)
        case Stop():
            return Change(live.flow, notes=tuple(Setup(stopped=True).notes()))
        case Land():
            return _plan_landing(live, live.flow.manner)
        case TimeOut():
            return _plan_time_out(live)
        case moves.Throw(faces=None) if live.setup.dice != "real":
            return _plan_launch(live, action)
        case moves.CallDice() if live.shaker:
            caller = apply(live.table, permitted(live, action)).move.player
            return Change(live.shaker.seal(live.flow, caller))
        case _:
            return _plan_moves(live, permitted(live, action))


def _plan_launch(live: "LiveGame", throw: moves.Throw) -> Change:
    table = live.table
    table.require_caster(table.seated(throw.player), "throw")
    require_throw_possible(table)
    if throw.manner not in (None, "coaxed"):
        raise dice_are_not_real()
    if not any(table.calls_left(player) for player in table.ledger.purses):
        landed = _plan_landing(live, throw.manner)
        return replace(landed, flow=replace(landed.flow, caster_absent=False))
    shake = live.shaker.pin(live.flow.shake) if live.shaker else live.flow.shake
    aloft = replace(live.flow, lands_at=live.clock() + live.tempo.air, manner=throw.manner)
    return Change(replace(aloft, caster_absent=False, shake=shake))


def _plan_time_out(live: "LiveGame") -> Change:
    """The box passes if it can. Otherwise the groom-porter throws until the round ends."""
    if live.table.betting_open:
        return replace(
            _plan_moves(live, moves.Pass(live.table.caster or "")),
            timed_out=(live.table.caster or ""),
        )
    thrown = _plan_launch(live, moves.Throw(live.table.caster or ""))
    goes_on = not (thrown.steps and thrown.steps[0].table.betting_open)
    newly = None if live.flow.caster_absent else (live.table.caster or "")
    return replace(thrown, flow=replace(thrown.flow, caster_absent=goes_on), timed_out=newly)


def _plan_landing(live: "LiveGame", manner: moves.Manner | None) -> Change:
    if live.shaker is None:
        faces = roll(live.setup.seed, live.history.attempts, live.setup.loaded)
        return _plan_moves(live, moves.Throw((live.table.caster or ""), faces, manner))
    if not live.flow.shake.sealed:
        return Change(live.shaker.seal(replace(live.flow, manner=manner)))
    shaken = live.shaker.result(live.flow)
    landed = _plan_moves(live, shaken.move)
    flow = replace(landed.flow, shake=shaken.following)
    return Change(flow, landed.steps, shaken.notes, proof=shaken.proof)


def _plan_answer(live: "LiveGame", answer: Answer) -> Change:
    player = live.table.seated(answer.player)
    word = "in" if answer.is_in else "out"
    if LegalMove(word) not in live.legal(player):
        what = "no evenly split pot to join" if answer.is_in else "no bet to sit out"
        raise IllegalMoveError("nothing-to-answer", f"{does(player, 'has')} {what} now")
    if player in live.agenda.asked() and player not in live.agenda.undecided():
        return _plan_declining(live, [player], in_time=True)
    return _plan_answers(live, Answer(player, answer.is_in))


def _plan_declining(live: "LiveGame", players: list[str], *, in_time: bool) -> Change:
    number, now = live.flow.question, live.clock()
    flow = replace(live.flow, declined=(*live.flow.declined, *players), turn_began=now)
    if in_time or flow.hurrying:
        told = f"{does(players[0], 'lets')} offer {number} go by."
    else:
        told = (
            f"Offer {number} had no answer in {now - flow.offered_at:.0f} seconds, so play goes on."
        )
    return Change(flow, remarks=(Remark("lapsed", told),))


def _plan_answers(live: "LiveGame", *answers: Answer) -> Change:
    told = (
        does(each.player, "is") + (" in." if each.is_in else " out of this bet.")
        for each in answers
    )
    return replace(_plan_moves(live, *answers), remarks=(Remark("answered", " ".join(told)),))


def _plan_cash_out(live: "LiveGame", player: str) -> Change:
    table, aloft = live.table, live.flow.lands_at is not None
    cancels = (moves.Cancel(player, number) for number in sorted(table.side_bets.until_throw))
    first: list[Move] = [] if aloft else [*cancels, moves.Withdraw(player)]
    return _plan_moves(live, *(m for m in first if allows(table, m)), moves.Leave(player))


def _plan_bot(live: "LiveGame", character: str | None) -> Change:
    if character is not None and character not in CHARACTERS:
        raise IllegalMoveError(
            "unknown-bot", f"no bot is {quote(character)}; {mend(character, CHARACTERS)}"
        )
    name, character = next_bot(live.table.ledger.purses, character)
    seated = _plan_moves(live, moves.Sit(name, live.buy_in))
    return replace(seated, notes=(bot_note(name, character),))


def _plan_moves(live: "LiveGame", *planned: Move | Answer) -> Change:
    table, flow, steps = live.table, live.flow, []
    for move in planned:
        if isinstance(move, Answer):
            flow = after_answer(flow, move.player, is_in=move.is_in)
            continue
        step = apply(table, move)
        table, flow = (
            step.table,
            after_step(flow, table, step, live.tempo_after(step), live.clock()),
        )
        if isinstance(move, moves.Offer) and move.player in live.bots:
            number = table.side_bets.offered
            flow = replace(flow, question=number, offered_at=live.clock(), declined=())
        steps.append(step)
    return Change(flow, tuple(steps))
