"""The last round's betting over again, so that keeping score for real dice is one tap a round."""

from collections.abc import Collection
from itertools import dropwhile

from hazard.core import moves
from hazard.core.engine import allows, apply
from hazard.core.events import RoundEnded
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.match.actions import Answer
from hazard.match.match import Match
from hazard.match.pots import is_in_or_out
from hazard.records.history import History

Repeated = moves.Stake | moves.Cover | Answer


def repeat_bets(match: Match, players: Collection[str]) -> list[Repeated]:
    """With real dice, what these people did last round, as far as they can afford it.

    The stake comes first. If the box has passed, the old caster and the new one change places.
    Newcomers are left to be asked, and so is every fader if the old covers would leave them none.
    """
    if match.setup.dice != "real" or match.finished:
        return []
    history, table, caster = match.history, match.table, match.table.caster
    people = [name for name in match.people if name in players]
    if not history.rounds or caster is None or caster not in people or table.bets.stakes:
        return []
    last = _before_betting_closed(history)
    keeps_own = table.rules.stakes == "bank" and caster in last.bets.stakes
    places = {} if keeps_own else {caster: last.caster, last.caster: caster}
    stakes, covers, outs, newcomers = [], [], [], False
    for name in (caster, *table.faders):
        place, most = places.get(name) or name, min(table.ledger.purses[name], LARGEST_AMOUNT)
        if name not in people or not most:
            continue
        if place in last.bets.stakes:
            stakes.append(moves.Stake(name, min(last.bets.stakes[place], most)))
        elif place in last.bets.covers:
            covers.append(moves.Cover(name, min(last.bets.covers[place], most)))
        elif last.ledger.purses.get(place):
            outs.append(Answer(name, is_in=False))
        else:
            newcomers = True
    if not stakes or stakes[0].player != caster:
        return []
    if _was_shared_equally(last):
        return [*stakes, *(Answer(cover.player, is_in=True) for cover in covers), *outs]
    made: list[Repeated] = []
    bets: list[moves.Stake | moves.Cover] = [*stakes, *covers]
    for bet in bets:
        if allows(table, bet):
            table = apply(table, bet).table
            made.append(bet)
    shuts_out = newcomers and table.rules.stakes == "cover" and not uncovered(table)
    # Sitting out comes before the covers, since it is an answer only while something is open.
    return [*stakes, *outs, *(() if shuts_out else made[len(stakes) :])]


def _before_betting_closed(history: History) -> Table:
    """The last finished round's table, before any of its stake went back uncovered."""
    steps = dropwhile(
        lambda step: not any(isinstance(event, RoundEnded) for event in step.events),
        history.steps_back(),
    )
    next(steps)
    return next(step.table for step in steps if step.table.betting_open)


def _was_shared_equally(table: Table) -> bool:
    covers = table.bets.covers.values()
    if not is_in_or_out(table.rules) or sum(covers) != sum(table.bets.stakes.values()):
        return False
    return max(covers) - min(covers) <= 1
