"""Working out all that an action would do, without doing it."""

from dataclasses import replace

from hazard.core import moves
from hazard.core.engine import Step, allows
from hazard.core.errors import IllegalMoveError
from hazard.core.names import with_verb
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.core.wording import did_you_mean, quote
from hazard.match.actions import (
    Act,
    Action,
    Answer,
    CashOut,
    Hint,
    PlannedChange,
    Remark,
    Repeat,
    SeatBot,
    Stop,
    Undo,
)
from hazard.match.characters import CHARACTERS, bot_note, next_bot
from hazard.match.coaching import plan_hint
from hazard.match.match import Match
from hazard.match.permissions import require_allowed
from hazard.match.repeat import repeat_bets
from hazard.match.turns import Turn
from hazard.match.undo import as_one_entry, plan_undo
from hazard.records.record import Note
from hazard.records.setup import Setup


def plan(turn: Turn, action: Action) -> PlannedChange:
    """The change that a person's action would make, or an `IllegalMoveError`."""
    match = turn.match
    if isinstance(action, Answer | CashOut):
        action = replace(action, player=match.table.seated(action.player))
    require_allowed(turn, action)
    match action:
        case Answer():
            return replace(plan_acts(match, action), remarks=(_answered(turn, action),))
        case Hint():
            return plan_hint(match.history, match.setup)
        case Undo(player):
            return plan_undo(match, player)
        case CashOut():
            return as_one_entry(match, _plan_cash_out(match, action))
        case Repeat(players):
            if not (again := repeat_bets(match, players)):
                raise IllegalMoveError("nothing-to-repeat", "there are no bets to repeat now")
            return as_one_entry(match, plan_acts(match, *again))
        case SeatBot(character):
            return _plan_bot(match, character)
        case Stop():
            return PlannedChange(done=tuple(Setup(stopped=True).notes()))
        case _:
            return plan_acts(match, action)


def plan_acts(match: Match, *acts: Act) -> PlannedChange:
    """The change that these would make together, asking only whether the rules allow them."""
    table, done = match.table, list[Step | Note]()
    for act in acts:
        if isinstance(act, Answer):
            done.append(act.note())
        else:
            done.append(step := match.step(table, act))
            table = step.table
    return PlannedChange(done=tuple(done), remarks=_left_out(match, table))


def _left_out(match: Match, after: Table) -> tuple[Remark, ...]:
    """Tell the people who said that they were in, if the pot has been matched without them."""
    if not (match.turn.in_pot and after.betting_open and after.bets.covers) or uncovered(after):
        return ()
    return tuple(
        Remark(
            "answered", f"{with_verb(name, 'is')} out after all: the others have matched the stake."
        )
        for name in match.turn.in_pot
        if name not in after.bets.covers and name not in match.bots
    )


def _answered(turn: Turn, answer: Answer) -> Remark:
    player = answer.player
    if not answer.is_in and turn.question and player in turn.asked and player not in turn.undecided:
        return Remark("lapsed", f"{with_verb(player, 'lets')} offer {turn.question.number} go by.")
    return Remark(
        "answered", f"{with_verb(player, 'is')} {'in' if answer.is_in else 'out of this bet'}."
    )


def _plan_cash_out(match: Match, cash_out: CashOut) -> PlannedChange:
    table, player = match.table, cash_out.player
    cancels = (moves.Cancel(player, number) for number in sorted(table.side_bets.until_throw))
    first: list[moves.Move] = [*cancels, moves.Withdraw(player)]
    first = [move for move in first if allows(table, move)]
    *returns, leaving = plan_acts(match, *first, moves.Leave(player)).done
    is_noted = cash_out.is_removal and player not in match.bots
    return PlannedChange(done=(*returns, *[Note("removed", player)] * is_noted, leaving))


def _plan_bot(match: Match, character: str | None) -> PlannedChange:
    if character is not None and character not in CHARACTERS:
        raise IllegalMoveError(
            "unknown-bot", f"no bot is {quote(character)}; {did_you_mean(character, CHARACTERS)}"
        )
    name, character = next_bot(match.table.ledger.purses, character)
    sitting = match.step(match.table, moves.Sit(name, match.buy_in()))
    return PlannedChange(done=(bot_note(name, character), sitting))
