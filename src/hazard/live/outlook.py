"""What the round holds for the table: the totals that decide it, and what each bet would win."""

from typing import Literal, NamedTuple

from hazard.core.raises import raise_gains
from hazard.core.round import deciding_totals, throwing_from
from hazard.core.stakes import stake_gains
from hazard.core.table import Table
from hazard.core.wording import listed
from hazard.text.calls import odds_call

BetKind = Literal["stake", "cover", "raise", "raise-cover"]


class Outlook(NamedTuple):
    """The position in words, the totals that win and lose next, and what any other does."""

    title: str
    wins: list[int]
    losses: list[int]
    otherwise: str


class Bet(NamedTuple):
    """A bet on the round itself, and what it wins if it comes off."""

    player: str
    kind: BetKind
    amount: int
    wins: int
    backs_caster: bool


def outlook(table: Table) -> Outlook:
    """What the next throw would mean."""
    rules = table.rules
    position = throwing_from(rules, table.position)
    if position is None:
        calling = f"The caster will call {listed(rules.mains)} as the main."
        return Outlook("No main yet", [], [], calling)
    wins, losses = deciding_totals(rules, position)
    if position.main is None:
        again = "" if losses else "; others are thrown again"
        setting = f"{listed(rules.mains)} sets the main{again}."
        return Outlook("Throwing for the main", wins, losses, setting)
    if position.chance is None:
        return Outlook(f"Main {position.main}", wins, losses, "Any other total becomes the chance.")
    return Outlook(odds_call(rules, position), wins, losses, "Any other total is thrown again.")


def bets_on_table(table: Table) -> list[Bet]:
    """The stakes, covers, raises and covers of raises, in that order."""
    bets, found = table.bets, []
    kind: BetKind
    for kind, amounts, gains, backs_caster in (
        ("stake", bets.stakes, stake_gains, True),
        ("cover", bets.covers, stake_gains, False),
        ("raise", bets.raises, raise_gains, True),
        ("raise-cover", bets.raise_covers, raise_gains, False),
    ):
        wins = gains(table, backs_caster) if amounts else {}
        found += [Bet(p, kind, n, wins.get(p, 0), backs_caster) for p, n in amounts.items()]
    return found
