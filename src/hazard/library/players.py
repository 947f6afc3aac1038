"""Players. A player is a function of the game and its own name, and returns a move or None."""

from dataclasses import replace

from hazard.bots.characters import CHARACTERS, follower_of
from hazard.bots.loading import load_function, load_strategy, name_of
from hazard.bots.strategies import STRATEGIES, Strategy
from hazard.core.errors import StrategyError
from hazard.core.moves import check_amount
from hazard.core.wording import mend, quote
from hazard.library.asking import InCharacter, Player

__all__ = ["Player", "captious", "cautious", "following", "plunger", "shrewd"]


_CAST: dict[str, Player] = {name: InCharacter(each) for name, each in CHARACTERS.items()}
cautious, shrewd = _CAST["cautious"], _CAST["shrewd"]
plunger, captious = _CAST["plunger"], _CAST["captious"]


def following(strategy: Strategy | str, *, stake: int | None = None) -> Player:
    """A player who stakes by a strategy with `stake` as its unit, and covers all that it can."""
    if stake is not None:
        check_amount(stake)
    return InCharacter(replace(follower_of(load_strategy(strategy)), unbounded=True, unit=stake))


def load_player(player: Player | str) -> Player:
    """A function as it is, a character by name, or `FILE.py:NAME`."""
    if callable(player):
        return player
    if not isinstance(player, str):
        raise StrategyError("bad-player", f"a player is a function, not {quote(player)}")
    if (plain := player.strip().lower()) in _CAST:
        return _CAST[plain]
    if ":" in player:
        own: Player = load_function(player)
        if getattr(getattr(own, "__code__", None), "co_argcount", 0) == 4 and not own.__defaults__:
            told = f"{name_of(own)} takes four arguments, as a strategy does, so use --strategy"
            raise StrategyError("bad-player", told)
        return own
    if plain in STRATEGIES:
        hint = f"it is a strategy, so use --strategy {plain}"
    elif plain.endswith(".py"):
        hint = "name its function, as in mine.py:name"
    else:
        hint = mend(plain, _CAST)
    raise StrategyError("unknown-strategy", f"there is no player {quote(player)}; {hint}")
