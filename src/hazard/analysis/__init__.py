"""Ruin, best play and simulation. These need the `analysis` extra."""

from hazard.analysis.goals import best_play, ruin
from hazard.analysis.results import BestPlay, Decision, FlatPlay, Prospects
from hazard.analysis.simulation import simulate
from hazard.analysis.simulator.results import Estimate, Simulation

__all__ = [
    "BestPlay",
    "Decision",
    "Estimate",
    "FlatPlay",
    "Prospects",
    "Simulation",
    "best_play",
    "ruin",
    "simulate",
]
