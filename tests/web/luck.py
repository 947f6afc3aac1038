from types import SimpleNamespace

from hazard.match import match
from hazard.records.randomness import roll


def fix_luck(seed):
    """Give every table in this process the same dice and the same whims, so a test repeats."""
    match.roll = lambda own, *throw: roll(seed if own is None else own, *throw)
    match.secrets = SimpleNamespace(randbits=lambda _: seed)
