"""Whether real dice are fair, by Pearson's test, and what they would do to the game."""
