"""How a user's function is asked for its move. Whatever it gets wrong is reported as its fault."""

from collections.abc import Callable
from typing import Any, TypeAlias

from hazard.core import moves
from hazard.core.engine import apply
from hazard.core.errors import HazardError, StrategyError
from hazard.core.wording import printable, quote
from hazard.match.actions import Act, Answer
from hazard.match.legal_moves import LegalMove
from hazard.match.loading import failure, name_of
from hazard.match.match import Match
from hazard.match.permissions import require_allowed
from hazard.match.turns import Turn
from hazard.records.notation import parse_line, parse_move, spell

Reply: TypeAlias = Act | LegalMove | str | None
# Its first argument is a `Game`, which is built on this module.
AnyPlayer: TypeAlias = Callable[[Any, str], Reply]

_MOST_IDLE_MOVES = 1000


def ask(player: AnyPlayer, match: Match, game: object, name: str) -> Act | None:
    """A player's move for a seat, which the table is sure to take."""
    match.is_shown = True
    try:
        reply: object = player(game, name)
    except StrategyError:
        raise
    except (Exception, SystemExit) as error:
        raise _fault(player, name, failure(error)) from error
    finally:
        match.is_shown = False
    if reply is None:
        return None
    act = _read(player, name, reply)
    if match.history.entries_since_throw > _MOST_IDLE_MOVES:
        told = f"is still moving after {_MOST_IDLE_MOVES:,} moves with no throw"
        raise _fault(player, name, told)
    try:
        require_allowed(Turn(match), act)
        if not isinstance(act, Answer):
            # Any faces will do to see whether it may throw.
            apply(match.table, moves.Throw(name, (1, 1)) if isinstance(act, moves.Throw) else act)
    except HazardError as error:
        words = f"say {act.words}" if isinstance(act, Answer) else spell(act)
        raise _fault(player, name, f"tried to {words}, but {error}") from error
    return act


def _read(player: AnyPlayer, name: str, reply: object) -> Act:
    if isinstance(reply, LegalMove):
        reply = reply.words()
    if isinstance(reply, str) and reply in ("in", "out"):
        reply = Answer(name, is_in=reply == "in")
    if isinstance(reply, str):
        try:
            reply = parse_line(reply) if ":" in reply else parse_move(name, reply)
        except HazardError as error:
            raise _fault(player, name, f"said {quote(reply)}: {error}") from error
    if not isinstance(reply, Act):
        raise _fault(player, name, f"must return a move, its words or None, not {quote(reply)}")
    if reply.player != name:
        raise _fault(player, name, f"moved for {quote(reply.player)}")
    if isinstance(reply, moves.NoThrow) or (isinstance(reply, moves.Throw) and reply.faces):
        raise _fault(player, name, "may not say how the dice fall")
    return reply


def _fault(player: AnyPlayer, name: str, what: str) -> StrategyError:
    return StrategyError(
        "bad-player", f"your player {name_of(player)}, seated as {printable(name)}, {what}"
    )
