"""Refusals that belong to a room rather than to the game."""

from hazard.core.errors import HazardError


class TokenError(HazardError):
    """A token that is missing, dead, or not good for this request."""


class NoTableError(HazardError):
    """A table that does not exist."""


class FloodError(HazardError):
    """More than a stated limit allows."""


class StorageError(HazardError):
    """The store cannot be opened, read or written."""


class BrokenTableError(HazardError):
    """A fault of ours, confined to one table."""
