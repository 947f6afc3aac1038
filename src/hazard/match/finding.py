"""Finding the player that a user names."""

from hazard.core.errors import StrategyError
from hazard.core.wording import did_you_mean, quote
from hazard.match.asking import AnyPlayer
from hazard.match.bot import IN_CHARACTER
from hazard.match.loading import load_function, name_of
from hazard.match.strategies import STRATEGIES


def load_player(player: AnyPlayer | str) -> AnyPlayer:
    """A function as it is, a character by name, or `FILE.py:NAME`."""
    if callable(player):
        return player
    if not isinstance(player, str):
        raise StrategyError("bad-player", f"a player is a function, not {quote(player)}")
    if (plain := player.strip().lower()) in IN_CHARACTER:
        return IN_CHARACTER[plain]
    if ":" in player:
        own: AnyPlayer = load_function(player)
        if getattr(getattr(own, "__code__", None), "co_argcount", 0) == 4 and not own.__defaults__:
            told = f"{name_of(own)} takes four arguments, as a strategy does, so use --strategy"
            raise StrategyError("bad-player", told)
        return own
    if plain in STRATEGIES:
        hint = f"it is a strategy, so use --strategy {plain}"
    elif plain.endswith(".py"):
        hint = "name its function, as in mine.py:name"
    else:
        hint = did_you_mean(plain, IN_CHARACTER)
    raise StrategyError("unknown-strategy", f"there is no player {quote(player)}; {hint}")
