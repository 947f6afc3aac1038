"""Ruin and best play. These need the `analysis` extra."""
