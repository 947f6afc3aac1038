"""What people may take back. A program's undo has no such limits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from hazard.core import moves
from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Move
from hazard.core.names import YOU, with_verb
from hazard.core.rules import Rules
from hazard.match.actions import Answer, PlannedChange, Remark
from hazard.match.match import Match
from hazard.records.history import AnyThrow, is_act
from hazard.records.money import show_amount
from hazard.records.notation import spell
from hazard.records.record import Entry, Note

_NOUNS: dict[type[Move], str] = {
    moves.Sit: "sitting down",
    moves.Leave: "leaving",
    moves.Withdraw: "withdrawal",
    moves.NoThrow: "no-throw",
    moves.CallDice: "call of dice",
}


class Undoable(NamedTuple):
    """The acts that an undo would take back, latest first. `player` may ask, besides the host."""

    player: str | None
    words: str
    acts: tuple[Entry, ...]


def as_one_entry(match: Match, change: PlannedChange) -> PlannedChange:
    """With real dice, note that several acts were entered at once, to be undone at once."""
    acts = sum(map(is_act, change.entries))
    if match.setup.dice != "real" or acts == 1:
        return change
    return replace(change, done=(*change.done, Note("together", str(acts))))


def undoable(match: Match) -> Undoable:
    """What an undo would take back, or a refusal.

    With real dice that is whatever was last entered, and the table's own moves since. Otherwise
    it is a person's latest move, and never a throw or a time-out.
    """
    acts, since = match.history.latest_acts(), list[Entry]()
    found = (_entered if match.setup.dice == "real" else _latest_move)(match, acts, since)
    # The first seat stays, and so do the bots with which a game began.
    is_opening = (
        found and isinstance(since[-1], moves.Sit) and all(isinstance(a, moves.Sit) for a in acts)
    )
    if found is None or (is_opening and found[0] in (*match.bots, match.table.caster)):
        raise IllegalMoveError("nothing-to-undo", "there is nothing to undo")
    return Undoable(None if found[0] in match.bots else found[0], found[1], tuple(since))


def plan_undo(match: Match, player: str | None) -> PlannedChange:
    """Take back the latest entry, for one player or for the host."""
    owner, words, acts = undoable(match)
    if player not in (None, owner):
        raise _not_yours(owner or "the host")
    # A fader's second thoughts leave the other faders' answers standing.
    stand = match.setup.dice != "real" and owner != match.table.caster
    others = set(match.people) - {owner}
    notes = (act for act in reversed(acts) if stand and isinstance(act, Note))
    kept = tuple(note for note in notes if (said := Answer.of(note)) and said.player in others)
    return PlannedChange(undone=acts, done=kept, remarks=(Remark("undone", f"Undone: {words}."),))


def _latest_move(match: Match, acts: Iterator[Entry], since: list[Entry]) -> tuple[str, str] | None:
    """Whose the latest move was, and its name. All that is passed on the way joins `since`."""
    for act in acts:
        since.append(act)
        if isinstance(act, moves.Sit | moves.Leave):
            break
        if isinstance(act, AnyThrow):
            raise IllegalMoveError("cannot-undo", "the dice have been thrown, and cannot be undone")
        if isinstance(act, Note) and act.key == "timed-out":
            raise IllegalMoveError("cannot-undo", "the caster's time ran out, and that stands")
        if not isinstance(act, Note):
            if act.player in match.bots:
                raise _not_yours(act.player)
            if _is_share(match, act, len(since)):
                raise IllegalMoveError("cannot-undo", "the pot has been matched; withdraw instead")
            return act.player, _name(act, match.history.rules)
    return None


def _entered(match: Match, acts: Iterator[Entry], since: list[Entry]) -> tuple[str, str] | None:
    """The same for the latest thing that a scorekeeper entered."""
    for act in acts:
        since.append(act)
        if not isinstance(act, Note):
            is_typed = isinstance(act, moves.Throw | moves.NoThrow | moves.Sit | moves.Leave)
            if is_typed or not (act.player in match.bots or _is_share(match, act, len(since))):
                return act.player, _name(act, match.history.rules)
        elif (answer := Answer.of(act)) and answer.player not in match.bots:
            said = "going in" if answer.is_in else "sitting out"
            return answer.player, f"{_whose(answer.player)} {said}"
        elif act.value.isdecimal() and (group := list(islice(acts, min(int(act.value), 1000)))):
            since += group
            if isinstance(group[0], moves.Leave):
                return group[0].player, _name(group[0], match.history.rules)
            if isinstance(group[-1], moves.Stake):
                return group[-1].player, "the repeated bets"
    return None


def _is_share(match: Match, move: Move, depth: int) -> bool:
    """Whether a move, so many acts back, is a cover that the table made for someone who was in."""
    if not isinstance(move, moves.Cover) or match.table.rules.stakes != "pot":
        return False
    for act in islice(match.history.latest_acts(), depth, None):
        said = Answer.of(act) if isinstance(act, Note) else act
        if isinstance(said, moves.Stake) or (said and said.player == move.player):
            return isinstance(said, Answer) and said.is_in
    return False


def _not_yours(mover: str) -> IllegalMoveError:
    why = "only your own latest move can be undone, and"
    return IllegalMoveError("cannot-undo", f"{why} {with_verb(mover, 'has')} moved since")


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
