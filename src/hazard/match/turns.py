"""Who is to act. The engine takes moves in any order; a match takes turns."""

from collections.abc import Collection
from itertools import filterfalse

from hazard.core.moves import Cover
from hazard.core.odds import price
from hazard.core.raises import open_lots
from hazard.core.stakes import uncovered
from hazard.core.table import SideBet
from hazard.match.match import Match
from hazard.match.pots import equal_shares


class Turn:
    """One moment of a match, as people see it.

    Nobody waits for people who are `away`. A bot's offer is a question for the other faders, and
    so is a person's if they are to `ask_friends`.
    """

    def __init__(self, match: Match, away: Collection[str] = (), ask_friends: bool = True) -> None:
        self.match = match
        self.question = open_offer(match, ask_friends)
        self.undecided = undecided(match)
        self.answering = [name for name in self.undecided if name not in away]
        self.asked = [name for name in asked(match, ask_friends) if name not in away]

    @property
    def awaited(self) -> list[str]:
        """The faders who have a bet or an offer to answer, people first, or else the caster."""
        match, table = self.match, self.match.table
        if match.finished:
            return []
        if match.bots and match.people_are_broke:
            return match.people  # They must buy or leave, or the bots would play on for ever.
        if table.over:
            return []
        faders = [name for name in table.faders if name in self.answering or name in self.asked]
        people = [name for name in faders if name not in match.bots]
        return people or faders or [table.caster or ""]

    @property
    def people_awaited(self) -> list[str]:
        """The people who must answer before the bots do: to the bet first, and then the offer."""
        bots = self.match.bots
        answering = [name for name in self.answering if name not in bots]
        return answering or [name for name in self.asked if name not in bots]

    @property
    def covers_expected(self) -> bool:
        """Whether the caster should wait, because someone has yet to answer him."""
        return bool(self.answering or self.people_awaited or pot_covers(self.match))


def undecided(match: Match) -> list[str]:
    """The faders who could answer the caster's stake or raise, and have not."""
    table = match.history.table
    bets, turn = table.bets, match.turn
    if table.betting_open and table.caster in bets.stakes:
        if not (uncovered(table) or _takes_more(match)) or (turn.in_pot and is_pot_full(match)):
            return []
        least = 1
    elif bets.raises and open_lots(table):
        least = price(table.rules, table.position).against
    else:
        return []
    purses, stakes = table.ledger.purses, bets.stakes
    silent = filterfalse(turn.answered.__contains__, table.faders)
    return [name for name in silent if purses[name] >= least and name not in stakes]


def _takes_more(match: Match) -> bool:
    """Whether bets are taken once the stake is matched, as they are by a bank or a real pot."""
    stakes = match.table.rules.stakes
    return stakes == "bank" or (stakes == "pot" and match.setup.dice == "real")


def open_offer(match: Match, by_anyone: bool) -> SideBet | None:
    """The latest offer that is still to be taken: a bot's, or one `by_anyone`."""
    bets = match.table.side_bets.until_throw.values()
    untaken = (b for b in bets if b.taker is None and (by_anyone or b.offer.player in match.bots))
    return max(untaken, key=lambda bet: bet.number, default=None)


def asked(match: Match, by_anyone: bool = True) -> list[str]:
    """The faders who could afford to take that offer, and have not let it go by."""
    if not match.table.side_bets.until_throw or (bet := open_offer(match, by_anyone)) is None:
        return []
    table, declined = match.table, (*match.turn.declined, bet.offer.player)
    able = (name for name in table.faders if table.ledger.purses[name] >= bet.offer.against)
    return [name for name in able if name not in declined]


def is_pot_full(match: Match) -> bool:
    """Whether there is a fader in for every chip to match, so another would have no share."""
    return bool(in_pot := match.turn.in_pot) and len(in_pot) >= uncovered(match.table)


def pot_covers(match: Match) -> tuple[Cover, ...]:
    """The equal shares in which those who are in would match the stake."""
    table, in_pot = match.table, match.turn.in_pot
    if not (in_pot and table.betting_open):
        return ()
    purses = table.ledger.purses
    limits = {name: min(in_pot[name], purses[name]) for name in table.faders if name in in_pot}
    return tuple(Cover(*share) for share in equal_shares(uncovered(table), limits).items())
