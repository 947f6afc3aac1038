"""The moves open to a player, in one shape for the library, the terminal and the web."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

from hazard.core import moves
from hazard.core.engine import allows
from hazard.core.moves import Move
from hazard.core.odds import price
from hazard.core.payouts import whole_lots
from hazard.core.raises import open_lots, raise_terms
from hazard.core.rules import LARGEST_AMOUNT
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.match.pots import shareable
from hazard.records.notation import spell


@dataclass(frozen=True, slots=True)
class LegalMove:
    """A move that the table would accept. One that takes an amount has the other four fields."""

    move: str
    least: int | None = None
    greatest: int | None = None
    step: int | None = None
    suggested: int | None = None
    player: str | None = field(default=None, repr=False, compare=False)

    @property
    def verb(self) -> str:
        """The first word of `move`."""
        return self.move.partition(" ")[0]

    @property
    def argument(self) -> int | str | None:
        """The rest of `move`: a main, an offer's number, or the cause of a no-throw."""
        rest = self.move.partition(" ")[2]
        return int(rest) if rest.isdecimal() else rest or None

    def words(self, amount: int | None = None) -> str:
        """The whole move, with this amount or the suggested one. An offer is at evens on lose."""
        if self.suggested is None:
            return self.move
        amount = self.suggested if amount is None else amount
        return f"{self.move} {amount}" + (f" to {amount} on lose" if self.move == "offer" else "")

    def admits(self, words: str) -> bool:
        """Whether a move's words are this move, within its range. A bare cover is of all."""
        verb, _, amount = words.partition(" ")
        if self.least is None or self.greatest is None or not amount.isdecimal():
            return words in (self.move, self.verb)
        return verb == self.verb and self.least <= int(amount) <= self.greatest


_plain = lru_cache(maxsize=256)(LegalMove)  # The same few are offered at every move.
_THROWS = (LegalMove("throw"), LegalMove("no-throw floor"), LegalMove("no-throw struck"))


def coverable(table: Table, stake: int) -> int:
    """A stake cut to what the richest fader could match, or fitted to the shares of a pot."""
    if table.rules.stakes == "pot":
        return shareable(table, stake)
    richest = max((table.ledger.worth(fader) for fader in table.faders), default=0)
    return min(stake, richest) if richest and table.rules.stakes != "bank" else stake


def legal_moves(
    table: Table, name: str, buy_in: int, unit: int, answered: Collection[str], dice_calls: bool
) -> list[LegalMove]:
    """What the engine lets a player do now. Someone without a seat may only sit.

    Suggestions suit their `buy_in` and their ordinary stake, or `unit`, and leave no share for
    faders who have `answered`. Without `dice_calls`, none is tried.
    """
    player, rules = table.find(name), table.rules
    if player is None:
        return _sized("sit", LARGEST_AMOUNT * allows(table, moves.Sit(name, 1)), buy_in)
    is_caster = player == table.caster
    legal = (
        _as_caster(table, player, unit) if is_caster else _as_fader(table, player, unit, answered)
    )
    if dice_calls and rules.dice_calls and table.bets.stakes:
        legal += _tried(table, moves.CallDice(player))
    if not table.ledger.laid[player]:
        legal.append(_plain("leave"))
    elif table.betting_open and (player in table.bets.stakes or player in table.bets.covers):
        legal.append(_plain("withdraw"))
    return legal + _sized("buy", LARGEST_AMOUNT, buy_in)


def _as_caster(table: Table, player: str, unit: int) -> list[LegalMove]:
    legal, mains = _backing(table, player, unit), table.rules.mains
    if not table.betting_open:
        return [*legal, *_THROWS]
    if player in table.bets.stakes:
        if allows(table, moves.CallMain(player, mains[0])):
            legal += [_plain(f"main {main}") for main in mains]
        if allows(table, moves.NoThrow(player, "floor")):  # Possible exactly when a throw is.
            legal += _THROWS
    return [*legal, _plain("pass")]


def _as_fader(table: Table, player: str, unit: int, answered: Collection[str]) -> list[LegalMove]:
    is_bank = table.rules.stakes == "bank"
    bet = _backing(table, player, unit) if is_bank else _cover(table, player, answered)
    legal = bet + _sized("offer", table.ledger.purses[player], unit)
    for number in sorted(table.side_bets.until_throw) if table.side_bets.offered else ():
        legal += _tried(table, moves.Take(player, number))
        legal += _tried(table, moves.Cancel(player, number))
    return legal


def _backing(table: Table, player: str, unit: int) -> list[LegalMove]:
    """A stake while betting is open, and a raise once there is a chance."""
    purse, rules, stake = table.ledger.purses[player], table.rules, table.bets.stakes.get(player, 0)
    if table.betting_open:
        room = rules.max_stake - stake if rules.max_stake else purse
        return _sized("stake", min(purse, room), coverable(table, unit))
    if not stake or table.position.chance is None or rules.odds == "none":
        return []
    return _sized("raise", purse, stake, lot=raise_terms(rules, table.position)[0])


def _cover(table: Table, player: str, answered: Collection[str]) -> list[LegalMove]:
    """A cover of the stake or the raise. An equal share is suggested, to shut nobody out."""
    purses, bets = table.ledger.purses, table.bets
    if table.betting_open and bets.stakes:
        lots, lot = uncovered(table), 1
    elif lots := open_lots(table):
        lot = price(table.rules, table.position).against
    else:
        return []
    sharing = {player, *(each for each in table.faders if purses[each] and each not in answered)}
    unlimited = table.betting_open and table.rules.stakes == "pot"
    most = purses[player] if unlimited else min(purses[player], lots * lot)
    return _sized("cover", most, -(-lots // len(sharing)) * lot, lot)


def _tried(table: Table, move: Move) -> list[LegalMove]:
    return [_plain(spell(move))] if allows(table, move) else []


def _sized(verb: str, most: int, wanted: int, lot: int = 1) -> list[LegalMove]:
    return [_with_amount(verb, most, wanted, lot)] if most >= lot else []


@lru_cache(maxsize=4096)
def _with_amount(verb: str, most: int, wanted: int, lot: int) -> LegalMove:
    greatest = whole_lots(min(most, LARGEST_AMOUNT), lot)
    return LegalMove(verb, lot, greatest, lot, max(lot, min(whole_lots(wanted, lot), greatest)))
