"""The stake and its covers: in a pot, matched one for one, or against the bank."""

from hazard.core.errors import IllegalMoveError, WithAmounts
from hazard.core.events import Covered, Event, ReturnCause, Returned, Staked
from hazard.core.ledger import Amounts, Ledger, plus, without
from hazard.core.moves import Cover, Stake, Withdraw
from hazard.core.names import whom, with_verb
from hazard.core.payouts import divide
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.table import Bets, Table


def stake(table: Table, move: Stake, log: list[Event]) -> Table:
    """The caster stakes on himself. Against the bank, anyone may stake on him."""
    player, amount = move.player, move.amount
    if table.rules.stakes != "bank":
        table.require_caster(player, "stake; a fader covers")
    table.require_open_betting("stake")
    table.ledger.require(player, amount, "stake")
    stakes = plus(table.bets.stakes, player, amount)
    require_within_limit(table.rules, stakes[player])
    log.append(Staked(player, amount))
    return table.with_bets(table.ledger.lay(player, amount), Bets(stakes, table.bets.covers))


def require_within_limit(rules: Rules, stake: int) -> None:
    """Refuse one player's whole stake if it is over `max_stake`."""
    limit = rules.max_stake
    if limit and stake > limit:
        raise IllegalMoveError(
            "over-limit",
            WithAmounts(
                "a stake of ", stake, " is over the table's limit of ", limit, "; stake less"
            ),
        )


def uncovered(table: Table) -> int:
    """The stake less all the covers so far. A pot may hold more, and the bank covers all."""
    if table.rules.stakes == "bank":
        return 0
    stakes, covers, _, _ = table.bets
    short = sum(stakes.values()) - sum(covers.values())
    return short if short > 0 else 0


def require_coverer(table: Table, move: Cover) -> int:
    """Refuse anyone who may not cover; otherwise give the most that they mean to put down."""
    if table.rules.stakes == "bank":
        raise IllegalMoveError("bank-covers", "the bank covers every bet; stake on the caster")
    table.require_fader(move.player, "cover")
    purse = table.ledger.purses[move.player]
    if move.amount is None and not purse:
        raise IllegalMoveError(
            "short-purse", f"{with_verb(move.player, 'has')} nothing to cover with"
        )
    table.ledger.require(move.player, move.amount or purse, "cover")
    return move.amount or purse


def cover(table: Table, move: Cover, log: list[Event]) -> Table:
    """A fader covers, trimmed to what is uncovered unless he names a sum for a pot."""
    amount = require_coverer(table, move)
    table.require_open_betting("cover the stake")
    if not table.bets.stakes:
        raise IllegalMoveError("no-stake", "there is no stake to cover yet")
    if move.amount is None or table.rules.stakes != "pot":
        amount = min(amount, uncovered(table))
    if not amount:
        raise IllegalMoveError("nothing-to-cover", "the stake is already covered in full")
    log.append(Covered(move.player, amount, "stake"))
    bets = Bets(table.bets.stakes, plus(table.bets.covers, move.player, amount))
    return table.with_bets(table.ledger.lay(move.player, amount), bets)


def withdraw(table: Table, move: Withdraw, log: list[Event]) -> Table:
    """A player takes back a stake or a cover. The covers go back with the caster's stake."""
    player, bets = move.player, table.bets
    table.require_open_betting("withdraw")
    laid = bets.by_player
    if player not in laid:
        raise IllegalMoveError(
            "nothing-to-withdraw", f"{with_verb(player, 'has')} no stake or cover to withdraw"
        )
    covers = {} if player == table.caster else without(bets.covers, player)
    kept = bets._replace(stakes=without(bets.stakes, player), covers=covers)
    returned = {name: amount for name, amount in laid.items() if name not in kept.by_player}
    return table.with_bets(give_back(table.ledger, returned, "withdrawn", log), kept)


def require_bets_to_close(table: Table, caster: str) -> None:
    """Betting cannot close without the caster's stake and, but for the bank, a cover."""
    if caster not in table.bets.stakes:
        raise IllegalMoveError("no-stake", f"{whom(caster)} must stake first")
    if table.rules.stakes != "bank" and not table.bets.covers:
        raise IllegalMoveError("no-cover", "a fader must cover the stake first")


def close_betting(table: Table, caster: str, position: Position, log: list[Event]) -> Table:
    """Start the round. What is uncovered goes back to the caster, except from a pot."""
    if table.rules.stakes == "cover" and (spare := uncovered(table)):
        bets = Bets(plus(table.bets.stakes, caster, -spare), table.bets.covers)
        table = table.with_bets(give_back(table.ledger, {caster: spare}, "uncovered", log), bets)
    return table.at(position)


def stake_gains(table: Table, won: bool) -> dict[str, int]:
    """What each player's stake or cover gains if the caster wins, or if he loses."""
    stakes, covers = table.bets.stakes, table.bets.covers
    sign = 1 if won else -1
    if table.rules.stakes == "bank":
        return {player: sign * amount for player, amount in stakes.items()}
    if table.caster is None or not covers:
        return {}
    if won or table.rules.stakes == "cover":
        gains = {fader: -sign * amount for fader, amount in covers.items()}
    else:
        faders = [fader for fader in table.faders if fader in covers]
        weights = [1 if table.rules.split == "even" else covers[fader] for fader in faders]
        shares = divide(stakes[table.caster] + sum(covers.values()), weights)
        gains = {fader: share - covers[fader] for fader, share in zip(faders, shares, strict=True)}
    return {table.caster: -sum(gains.values()), **gains}


def give_back(ledger: Ledger, amounts: Amounts, cause: ReturnCause, log: list[Event]) -> Ledger:
    """Return chips from the table to their owners."""
    log.extend(Returned(player, amount, cause) for player, amount in amounts.items())
    return ledger.settle(amounts, {})
