"""Whole tables of players with finite purses, simulated through the engine."""
