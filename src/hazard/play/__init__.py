"""Games in progress: history, dice, bots and the flow of live play."""
