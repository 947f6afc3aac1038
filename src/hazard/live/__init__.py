"""A game in time: who is awaited, pace, undo, advice and endings."""
