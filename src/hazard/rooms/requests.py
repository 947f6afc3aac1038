"""What the holder of a token may ask for in words."""

from collections.abc import Collection
from dataclasses import dataclass

from hazard.core import moves
from hazard.core.errors import IllegalMoveError
from hazard.core.names import with_verb
from hazard.live.game import LiveGame
from hazard.live.timing import Hold, Hurry, LiveAction
from hazard.match.actions import Action, Answer, CashOut, Repeat, Undo
from hazard.match.parsing import parse_action, read_action, split_line

_PACE_WORDS: dict[str, LiveAction] = {"hold": Hold(True), "go-on": Hold(False), "hurry": Hurry()}


@dataclass(frozen=True, slots=True)
class MoveRequest:
    """A move as it arrives. Its `id` is the same if it is sent again.

    `tokens` are those of the sender's other seats, for a `repeat`.
    """

    id: str | int
    words: str
    player: str | None = None
    seen: int | None = None
    tokens: Collection[str] = ()


@dataclass(frozen=True, slots=True)
class Sender:
    """The `player` whose token came with a request, if any, and the `seats` that they showed.

    `has_host` is whether any seat has the host's powers.
    """

    player: str | None
    is_host: bool
    seats: Collection[str]
    has_host: bool


def read_request(
    live: LiveGame, sender: Sender, request: MoveRequest, connected: Collection[str]
) -> LiveAction:
    """The action that a request asks for, if its sender may ask it."""
    name, words = split_line(request.words)
    named = request.player if name is None else name
    if words == "repeat":
        return Repeat(sender.seats)
    if sender.player is None or (named is not None and live.table.find(named) != sender.player):
        # With no clock yet and no host, an absent first caster would hold the box for ever.
        unsticks = words == "pass" and not (sender.has_host or live.clocks.started)
        if not (sender.is_host or unsticks):
            raise IllegalMoveError("not-your-seat", "a seat's token moves for that seat alone")
        return _for_another(live, named, words, connected)
    action = _PACE_WORDS.get(words) or read_action(live.turn, sender.player, words)
    keeps_score = sender.is_host and live.match.setup.dice == "real"
    return Undo() if isinstance(action, Undo) and keeps_score else action


def _for_another(
    live: LiveGame, named: str | None, words: str, connected: Collection[str]
) -> Action:
    """The host's undo, or a move that bets nothing for someone who is not there to make it."""
    action = parse_action(named or live.table.caster or "", words)
    if isinstance(action, Undo):
        return Undo()
    if named is None and isinstance(action, moves.Leave | CashOut):
        raise IllegalMoveError("no-player", "say which player is to leave")
    player = live.table.seated(named or live.table.caster or "")
    is_throw = isinstance(action, moves.Throw | moves.NoThrow)
    is_leaving = isinstance(action, moves.Leave | CashOut)
    is_out = isinstance(action, Answer) and not action.is_in
    if not (is_throw or is_leaving or is_out or isinstance(action, moves.Pass)):
        told = "the host may only pass, throw, sit out or leave for another"
        raise IllegalMoveError("not-for-host", told)
    if player in connected and not (is_throw and live.match.setup.dice == "real"):
        raise IllegalMoveError("player-present", f"{with_verb(player, 'is')} here, and can do that")
    return CashOut(player) if is_leaving else action
