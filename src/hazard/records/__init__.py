"""Moves, money, settings, history and records, to and from words."""
