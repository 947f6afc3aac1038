"""Exact chances of reaching a goal, with flat stakes or with best play."""
