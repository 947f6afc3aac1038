"""`Game`, and the players who can sit at one."""
