"""A player of one's own: hazard play --bot examples/players.py:odds_taker"""

import hazard


def odds_taker(game: hazard.Game, me: str) -> str | None:
    """Stake little, raise only on a chance of 6 or 8, and fade only a caster who is on a run."""
    purse = game.purses[me]
    if game.caster != me:
        wanted = game.uncovered if game.wins and me in game.awaited else 0
        return "cover" if 0 < wanted <= purse else None
    mine = {bet.kind for bet in game.bets if bet.player == me}
    if not mine:
        return f"stake {min(purse, 10)}"
    if game.position.chance in (6, 8) and "raise" not in mine:
        return next((move.words() for move in game.legal_moves(me) if move.verb == "raise"), None)
    return None
