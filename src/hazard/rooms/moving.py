"""A move as it arrives, in words: who may make it, and making it just once."""

from collections.abc import Collection
from typing import Annotated, cast

from hazard.core import moves
from hazard.core.errors import IllegalMoveError, NotationError
from hazard.core.names import with_verb
from hazard.live.game import LiveGame
from hazard.live.planning import plan
from hazard.live.timing import Hold, Hurry, LiveAction
from hazard.match.actions import Action, Answer, CashOut, Repeat, Stop, Undo
from hazard.match.parsing import parse_action, read_action, split_line
from hazard.match.remarks import warning
from hazard.records.money import show_refusal
from hazard.rooms.errors import StorageError
from hazard.rooms.inputs import Valid
from hazard.rooms.replies.results import Moved, Preview, Refusal
from hazard.rooms.room import Room
from hazard.rooms.tokens import key_of

_LONGEST_FLIGHT = 8.0
_PACE_WORDS: dict[str, LiveAction] = {"hold": Hold(True), "go-on": Hold(False), "hurry": Hurry()}


async def make_move(
    room: Room,
    key: str,
    *,
    id: Annotated[str, Valid(min_length=1, max_length=200)] | int,
    move: Annotated[str, Valid(examples=["stake 10"])],
    seen: Annotated[int, Valid(ge=0)] | None = None,
    player: str | None = None,
    tokens: Annotated[list[str], Valid(max_length=24)] | None = None,
) -> Moved:
    """Make a move. The same `id` from the same token acts once. A throw is answered as it lands.

    Only the host names a `player`. `tokens` are those of the sender's other seats, for a `repeat`.
    """
    receipt, live = key_of(key, id), room.live
    async with room.locked():
        if receipt != room.state.throwing and not await room.replies.recall(receipt):
            try:
                action = _read(room, key, move, player, tokens or ())
                _require_current(room, action, seen)
                await room.commit(room.plan(action), receipt=receipt)
            except (IllegalMoveError, NotationError) as error:
                told = show_refusal(error, live.table.rules)
                await room.replies.refuse(receipt, Refusal(code=error.code, message=told))
    if receipt == room.state.throwing and not room.closed:
        await room.replies.wait(live.pace.air + _LONGEST_FLIGHT)
    if (outcome := await room.replies.recall(receipt)) is None:
        room.require_open()
        raise StorageError("storage", "the dice cannot land until they can be saved")
    if "code" in outcome:
        refusal = cast(Refusal, outcome)
        raise IllegalMoveError(refusal["code"], refusal["message"])
    return outcome


async def preview(room: Room, move: str, player: str = "") -> Preview:
    """What to warn of before `end`, or before a player's `cash-out` or `cover`."""
    live = room.live
    try:
        action = Stop() if move == "end" else parse_action(player, move)
        return {"warning": warning(live.match, action, plan(live, action))}
    except (IllegalMoveError, NotationError) as error:
        raise IllegalMoveError(error.code, show_refusal(error, live.table.rules)) from error


def _require_current(room: Room, action: LiveAction, seen: int | None) -> None:
    """Refuse a move that the game has left behind."""
    live, state = room.live, room.state
    if seen is not None and seen < state.stale_before_seq:
        raise IllegalMoveError("stale", "too late: a throw or a pass has come since")
    lands_at = live.clocks.lands_at
    if isinstance(action, moves.CallDice) and live.shaker and lands_at and lands_at < live.clock():
        # In a restored backup, the result of the throw in the air may have been published.
        raise IllegalMoveError("not-in-the-air", "too late: the calls on this throw are closed")
    if isinstance(action, Undo) and state.rematch:
        raise IllegalMoveError("finished", "this game is finished, and its rematch has begun")
    is_real = live.match.setup.dice == "real"
    if isinstance(action, Undo) and is_real and seen not in (None, state.seq):
        raise IllegalMoveError("stale", "the table has changed since, so nothing was undone")


def _read(
    room: Room, key: str, line: str, named: str | None, tokens: Collection[str]
) -> LiveAction:
    """The action that a line asks for, if the holder of this key may ask it."""
    live, sender = room.live, room.holder(key)
    name, words = split_line(line)
    named, is_host = named if name is None else name, room.is_host(sender)
    if words == "repeat":
        return Repeat(room.state.seating.held_by({key, *map(key_of, tokens)}))
    if sender is None or (named is not None and live.table.find(named) != sender):
        # With no clock yet, an absent first caster would hold everyone up, and may be the host.
        unsticks = words == "pass" and not live.clocks.started
        if not (is_host or unsticks):
            raise IllegalMoveError("not-your-seat", "a seat's token moves for that seat alone")
        return _for_another(live, named, words, room.connected)
    action = _PACE_WORDS.get(words) or read_action(live.turn, sender, words)
    keeps_score = is_host and live.match.setup.dice == "real"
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
    return CashOut(player, is_removal=True) if is_leaving else action
