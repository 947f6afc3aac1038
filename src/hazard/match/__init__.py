"""The game with no clock: who is to act, what they may say, what is sensible, and when it ends."""
