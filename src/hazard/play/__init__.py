"""`Game`, its history, its legal moves, its set-up notes and the source of its dice."""
