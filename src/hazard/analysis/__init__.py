"""Ruin, best play and simulation. These need the `analysis` extra."""

from hazard.analysis.simulator.estimates import Estimate
from hazard.analysis.simulator.plan import TrialResult
from hazard.analysis.simulator.results import Simulation
from hazard.analysis.simulator.simulation import simulate
from hazard.analysis.solver.best import best_play
from hazard.analysis.solver.flat import ruin
from hazard.analysis.solver.results import BestPlay, Decision, FlatPlay, Prospects
from hazard.analysis.tables.results import TableSimulation
from hazard.analysis.tables.simulation import simulate_table

__all__ = [
    "BestPlay",
    "Decision",
    "Estimate",
    "FlatPlay",
    "Prospects",
    "Simulation",
    "TableSimulation",
    "TrialResult",
    "best_play",
    "ruin",
    "simulate",
    "simulate_table",
]
