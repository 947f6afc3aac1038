"""The moves open to a player, in one shape for the library, the terminal and the web."""

from collections.abc import Iterator
from dataclasses import dataclass

from hazard.core import moves
from hazard.core.engine import allows
from hazard.core.moves import Move
from hazard.core.odds import price
from hazard.core.payouts import whole_lots
from hazard.core.raises import open_lots, raise_terms
from hazard.core.rules import LARGEST_AMOUNT, Rules
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.text.notation import spell

# Round sums that two, three or more faders can share without odd chips.
_ORDINARY_STAKES = (1, 2, 3, 6, *(base * 10**power for power in range(11) for base in (12, 30, 60)))
_STAKES_IN_A_PURSE = 20


@dataclass(frozen=True, slots=True)
class LegalMove:
    """A move that the table would accept. One that takes an amount has the other four fields."""

    move: str
    least: int | None = None
    greatest: int | None = None
    step: int | None = None
    suggested: int | None = None

    def words(self, amount: int | None = None) -> str:
        """The whole move, with this amount or the suggested one. An offer is at evens on lose."""
        if self.suggested is None:
            return self.move
        amount = self.suggested if amount is None else amount
        return f"{self.move} {amount}" + (f" to {amount} on lose" if self.move == "offer" else "")


def usual_purse(rules: Rules) -> int:
    """A purse large enough that the box fee is a trifle beside its ordinary stake."""
    return min(max(1000, 400 * rules.box_fee), LARGEST_AMOUNT)


def ordinary_stake(rules: Rules, purse: int) -> int:
    """A stake that a purse can afford to lose twenty times or more."""
    stake = max(
        (each for each in _ORDINARY_STAKES if each * _STAKES_IN_A_PURSE <= purse), default=1
    )
    return min(stake, rules.max_stake or stake)


def coverable(table: Table, stake: int) -> int:
    """A stake cut to what the richest fader could match."""
    richest = max((table.ledger.worth(fader) for fader in table.faders), default=0)
    return min(stake, richest) if richest and table.rules.stakes != "bank" else stake


def legal_moves(table: Table, name: str, buy_in: int | None = None) -> list[LegalMove]:
    """What a player may do now. Someone without a seat may only sit.

    Suggestions suit the table's `buy_in` if it has one, or else what the player brought.
    """
    player = table.find(name)
    if player is None:
        candidates = _sized(moves.Sit, name, LARGEST_AMOUNT, buy_in or usual_purse(table.rules))
    else:
        candidates = _seated(table, player, buy_in or table.ledger.brought[player])
    return [legal for trial, legal in candidates if allows(table, trial)]


# The engine has the last word: each candidate comes with a move to try on it.
_Candidates = Iterator[tuple[Move, LegalMove]]


def _seated(table: Table, player: str, buy_in: int) -> _Candidates:
    purse, rules = table.ledger.purses[player], table.rules
    unit = ordinary_stake(rules, buy_in)
    yield from _bets(table, player, unit)
    if player == table.caster:
        if table.betting_open:
            yield from _plain(*(moves.CallMain(player, main) for main in rules.mains))
        yield moves.NoThrow(player, "floor"), LegalMove("throw")
        yield from _plain(moves.NoThrow(player, "floor"), moves.NoThrow(player, "struck"))
        yield from _plain(moves.Pass(player))
    else:
        if purse:
            offer = LegalMove("offer", 1, min(purse, LARGEST_AMOUNT), 1, min(unit, purse))
            yield moves.Offer(player, 1, 1, "lose"), offer
        for number in sorted(table.side_bets.until_throw):
            yield from _plain(moves.Take(player, number), moves.Cancel(player, number))
    yield from _plain(moves.CallDice(player), moves.Withdraw(player), moves.Leave(player))
    yield from _sized(moves.Buy, player, LARGEST_AMOUNT, buy_in)


def _bets(table: Table, player: str, unit: int) -> _Candidates:
    purse, rules, bets = table.ledger.purses[player], table.rules, table.bets
    if table.betting_open:
        room = rules.max_stake - bets.stakes.get(player, 0) if rules.max_stake else purse
        yield from _sized(moves.Stake, player, min(purse, room), coverable(table, unit))
        most = purse if rules.stakes == "pot" else min(purse, uncovered(table))
        share = -(-uncovered(table) // _yet_to_cover(table, player))
        yield from _sized(moves.Cover, player, most, share)
    elif table.position.chance is not None:
        lot, *_ = raise_terms(rules, table.position)
        yield from _sized(moves.Raise, player, purse, bets.stakes.get(player, 0), lot)
        lots, lot = open_lots(table), price(rules, table.position).against
        share = -(-lots // _yet_to_cover(table, player)) * lot
        yield from _sized(moves.Cover, player, min(purse, lots * lot), share, lot)


def _yet_to_cover(table: Table, player: str) -> int:
    """This player, and the other faders who could still want a share."""
    covers = table.bets.covers if table.betting_open else table.bets.raise_covers
    purses = table.ledger.purses
    return len({player, *(each for each in table.faders if purses[each] and each not in covers)})


def _plain(*trials: Move) -> _Candidates:
    return ((trial, LegalMove(spell(trial))) for trial in trials)


def _sized(
    kind: type[moves.Sit | moves.Buy | moves.Stake | moves.Cover | moves.Raise],
    player: str,
    most: int,
    wanted: int,
    lot: int = 1,
) -> _Candidates:
    greatest = whole_lots(min(most, LARGEST_AMOUNT), lot)
    if greatest > 0:
        suggested = max(lot, min(whole_lots(wanted, lot), greatest))
        yield kind(player, lot), LegalMove(kind.__name__.lower(), lot, greatest, lot, suggested)
