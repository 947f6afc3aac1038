"""Bots: their characters, their betting strategies, and loading a user's own."""
