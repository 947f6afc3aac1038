"""Ruin and best play. Calling these needs the `analysis` extra; importing them does not."""

from hazard.analysis.goals import best_play, ruin
from hazard.analysis.results import BestPlay, Decision, FlatPlay, Prospects

__all__ = ["BestPlay", "Decision", "FlatPlay", "Prospects", "best_play", "ruin"]
