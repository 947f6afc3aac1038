"""The game that "Play now" starts. `bench/quick_game.py` measures how these numbers play."""

from hazard.core.rules import Rules
from hazard.play.setup import Setup

# Nobody calls dice, so that they land as soon as they are thrown.
QUICK_RULES = Rules.named("english", outs_to_pass=1, dice_calls=0)
QUICK_SETUP = Setup(buy_in=400, target=1200, rounds=44, rebuy=False, rising_stake=36)
QUICK_BOTS = 3
