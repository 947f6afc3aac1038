"""Raises at the groom-porter's odds: in lots among players, or in any amount with the bank."""

from hazard.core.errors import IllegalMoveError, WithAmounts
from hazard.core.events import Covered, Event, Raised
from hazard.core.ledger import plus, without
from hazard.core.moves import Cover, Raise
from hazard.core.names import with_verb
from hazard.core.odds import price
from hazard.core.payouts import raise_winnings, whole_lots
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.stakes import give_back, require_coverer
from hazard.core.table import Table


def raise_terms(rules: Rules, position: Position) -> tuple[int, int, int, int]:
    """A raise's lot, then the odds and the cut as `raise_winnings` takes them."""
    odds = price(rules, position)
    lot, cut = (1, rules.bank_cut) if rules.stakes == "bank" else (odds.on, 0)
    return lot, odds.against, odds.on, cut


def raise_stake(table: Table, move: Raise, log: list[Event]) -> Table:
    """A player with a stake adds to it while the chance stands."""
    player, rules = move.player, table.rules
    if rules.odds == "none":
        raise IllegalMoveError("no-odds", "these rules have no raises")
    if rules.stakes != "bank":
        table.require_caster(player, "raise")
    if table.position.chance is None:
        raise IllegalMoveError("no-chance", "nobody may raise until there is a chance")
    if player not in table.bets.stakes:
        raise IllegalMoveError("no-stake", f"{with_verb(player, 'has')} no stake to raise")
    table.ledger.require(player, move.amount, "raise")
    lot, *_ = raise_terms(rules, table.position)
    amount = _in_lots(table, move.amount, lot, "raise")
    log.append(Raised(player, amount))
    bets = table.bets._replace(raises=plus(table.bets.raises, player, amount))
    return table.with_bets(table.ledger.lay(player, amount), bets)


def open_lots(table: Table) -> int:
    """The lots of the caster's raise that no fader has matched."""
    if not table.bets.raises or table.rules.stakes == "bank":
        return 0
    odds = price(table.rules, table.position)
    raised, covered = sum(table.bets.raises.values()), sum(table.bets.raise_covers.values())
    return raised // odds.on - covered // odds.against


def cover_raise(table: Table, move: Cover, log: list[Event]) -> Table:
    """A fader matches whole lots of the raise, as far as they are open."""
    amount = require_coverer(table, move)
    lots = open_lots(table)
    if not lots:
        raise IllegalMoveError(
            "nothing-to-cover", "betting is closed and no raise is open to cover"
        )
    lot = price(table.rules, table.position).against
    amount = _in_lots(table, min(amount, lots * lot), lot, "cover")
    log.append(Covered(move.player, amount, "raise"))
    bets = table.bets._replace(raise_covers=plus(table.bets.raise_covers, move.player, amount))
    return table.with_bets(table.ledger.lay(move.player, amount), bets)


def return_open_lots(table: Table, caster: str, log: list[Event]) -> Table:
    """Lots still open at a throw go back."""
    lots = open_lots(table)
    if not lots:
        return table
    spare = lots * price(table.rules, table.position).on
    raises = plus(table.bets.raises, caster, -spare)
    return table._replace(
        ledger=give_back(table.ledger, {caster: spare}, "uncovered", log),
        bets=table.bets._replace(raises=raises if raises[caster] else without(raises, caster)),
    )


def raise_gains(table: Table, won: bool) -> dict[str, int]:
    """What each player's raise, or cover of one, gains if the caster wins, or if he loses."""
    if table.caster is None or not table.bets.raises:
        return {}
    _, against, on, cut = raise_terms(table.rules, table.position)
    if table.rules.stakes == "bank":
        return {
            player: raise_winnings(raised, against, on, cut) if won else -raised
            for player, raised in table.bets.raises.items()
        }
    gains = {
        fader: -covered if won else covered // against * on
        for fader, covered in table.bets.raise_covers.items()
    }
    return {table.caster: -sum(gains.values()), **gains}


def _in_lots(table: Table, amount: int, lot: int, what: str) -> int:
    if amount < lot:
        odds = price(table.rules, table.position)
        raise IllegalMoveError(
            "under-a-lot", WithAmounts(f"at {odds} the least {what} is one lot of ", lot)
        )
    return whole_lots(amount, lot)
