"""What live play lets people take back. The library's undo has no such limits."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from hazard.core import moves
from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Move
from hazard.core.names import YOU, does
from hazard.core.rules import Rules
from hazard.live.actions import Action, Answer, Repeat
from hazard.live.flow import Change, Flow, Remark, Tap
from hazard.live.pacing import after_undo
from hazard.play.history import AnyThrow, History
from hazard.play.setup import DiceKind
from hazard.text.money import show_amount
from hazard.text.notation import spell

# Further back, an undo still works, but goes by moves rather than by taps.
_TAPS_KEPT = 20
_NOUNS: dict[type[Move], str] = {
    moves.Sit: "sitting down",
    moves.Leave: "leaving",
    moves.Withdraw: "withdrawal",
    moves.NoThrow: "no-throw",
    moves.CallDice: "call of dice",
}


def with_tap(
    change: Change, action: Action, before: Flow, history: History, bots: Collection[str]
) -> Change:
    """A person's change, noted so that it can be undone whole."""
    player: str | None
    if isinstance(action, Answer):
        player = history.table.seated(action.player)
        words = f"{_whose(player)} {'going in' if action.is_in else 'sitting out'}"
    elif isinstance(action, Repeat):
        player, words = history.table.caster, "the repeated bets"
    else:
        move = change.steps[-1].move
        player, words = None if move.player in bots else move.player, _name(move, history.rules)
    tap = Tap(player, words, history.move_count, before.answered, before.inside)
    return replace(change, flow=replace(change.flow, taps=(*before.taps[1 - _TAPS_KEPT :], tap)))


def latest_tap(history: History, flow: Flow, bots: Collection[str], dice: DiceKind) -> Tap:
    """What an undo would take back, or a refusal.

    With real dice that is whatever was last entered, and the table's own moves since. Otherwise
    it is a person's latest move, and never a throw.
    """
    if flow.taps:
        return flow.taps[-1]
    earlier = history.latest_moves()
    for count, move in enumerate(earlier, start=1):
        is_throw, by_bot = isinstance(move, AnyThrow), move.player in bots
        if isinstance(move, moves.Sit | moves.Leave):
            if dice != "real" or all(isinstance(each, moves.Sit) for each in earlier):
                break  # The seats with which a game began stay.
        elif dice == "real":
            if by_bot and not is_throw:
                continue
        elif is_throw:
            raise IllegalMoveError("cannot-undo", "the dice have been thrown, and cannot be undone")
        elif by_bot:
            raise _not_yours(move.player)
        words = _name(move, history.rules)
        return Tap(None if by_bot else move.player, words, history.move_count - count, (), ())
    raise IllegalMoveError("nothing-to-undo", "there is nothing to undo")


def plan_undo(history: History, flow: Flow, tap: Tap, player: str | None, now: float) -> Change:
    """Take back a tap, for one player or for the host."""
    if player not in (None, tap.player):
        raise _not_yours(tap.player or "the host")
    undone = tuple(islice(history.latest_moves(), history.move_count - tap.moves))
    after = after_undo(flow, history.table_before(len(undone)), undone, now)
    if flow.taps:
        after = replace(after, answered=tap.answered, inside=tap.inside, taps=flow.taps[:-1])
    return Change(after, undone=undone, remarks=(Remark("undone", f"Undone: {tap.words}."),))


def _not_yours(mover: str) -> IllegalMoveError:
    why = "only your own latest move can be undone, and"
    return IllegalMoveError("cannot-undo", f"{why} {does(mover, 'has')} moved since")


def _whose(player: str) -> str:
    return "your" if player == YOU else f"{player}'s"


def _name(move: Move, rules: Rules) -> str:
    """A move as a noun, such as "Bob's cover of £1"."""
    match move:
        case moves.Stake() | moves.Raise() | moves.Offer() | moves.Cover() if move.amount:
            noun = f"{spell(move).partition(' ')[0]} of {show_amount(move.amount, rules)}"
        case moves.Buy():
            noun = f"purchase of {show_amount(move.amount, rules)}"
        case moves.Throw(faces=(first, second)):
            noun = f"throw of {first} and {second}"
        case moves.CallMain():
            noun = f"main of {move.main}"
        case moves.Take() | moves.Cancel():
            verb = "taking" if isinstance(move, moves.Take) else "cancelling"
            noun = f"{verb} of offer {move.number}"
        case _:
            noun = _NOUNS.get(type(move), spell(move))
    return f"{_whose(move.player)} {noun}"
