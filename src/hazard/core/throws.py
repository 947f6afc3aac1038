"""Calling the main, throwing, and what follows the throw that ends a round."""

from functools import lru_cache

from hazard.core import raises, side_bets, stakes
from hazard.core.errors import IllegalMoveError
from hazard.core.events import (
    DiceCalled,
    Event,
    FeePaid,
    MainCalled,
    RoundEnded,
    Thrown,
    ThrowVoided,
)
from hazard.core.ledger import merged, plus
from hazard.core.moves import CallDice, CallMain, NoThrow, Throw, missing_faces
from hazard.core.names import name_key, whom, with_verb
from hazard.core.payouts import fee_due
from hazard.core.round import Position, Reason, judge, outs_after, position_at, throwing_from
from hazard.core.seats import pass_box
from hazard.core.table import Box, Table
from hazard.core.wording import listed

# The same few recur, and finding one costs less than making it and keeping another copy.
_thrown, _main_called = lru_cache(4096)(Thrown), lru_cache(256)(MainCalled)


def call_main(table: Table, move: CallMain, log: list[Event]) -> Table:
    """The caster names one of the table's mains, and betting closes."""
    rules = table.rules
    table.require_caster(move.player, "call the main")
    if rules.main == "thrown":
        raise IllegalMoveError("main-is-thrown", "under these rules the main is thrown, not called")
    if not table.betting_open:
        raise IllegalMoveError("main-is-set", f"the main is already {table.position.main}")
    if move.main not in rules.mains:
        raise IllegalMoveError("not-a-main", f"the main here must be {listed(rules.mains)}")
    stakes.require_bets_to_close(table, move.player)
    table = stakes.close_betting(table, move.player, position_at(move.main), log)
    log.append(_main_called(move.player, move.main))
    return table


def require_throw_possible(table: Table) -> Position:
    """Refuse unless the caster could throw now; otherwise give the position he throws from."""
    if not table.betting_open:
        return table.position
    caster = table.caster or ""
    stakes.require_bets_to_close(table, caster)
    position = throwing_from(table.rules, table.position)
    if position is None:
        raise IllegalMoveError(
            "no-main", f"{whom(caster)} must call the main first, as in main {table.rules.mains[0]}"
        )
    return position


def throw(table: Table, move: Throw, log: list[Event]) -> Table:
    """A throw closes the betting, returns whatever is unmatched, and is judged."""
    caster = move.player
    table.require_caster(caster, "throw")
    position = require_throw_possible(table)
    if move.faces is None:
        raise missing_faces()
    if table.betting_open:
        table = stakes.close_betting(table, caster, position, log)
    if table.bets.raises:
        table = raises.return_open_lots(table, caster, log)
    total = sum(move.faces)
    result = judge(table.rules, position, total)
    log.append(_thrown(caster, move.faces, move.manner, position, result))
    table = side_bets.settle(table, total, result, log)
    if isinstance(result, Position):
        return table if result is position else table.at(result)
    return _end_round(table, caster, total, result, log)


def no_throw(table: Table, move: NoThrow, log: list[Event]) -> Table:
    """A void throw stands in place of a throw, and changes nothing."""
    table.require_caster(move.player, "make a no-throw")
    require_throw_possible(table)
    log.append(ThrowVoided(move.player, move.fault))
    return table


def call_dice(table: Table, move: CallDice, log: list[Event]) -> Table:
    """Any player may void a throw in the air, so many times a round."""
    player, allowed = move.player, table.rules.dice_calls
    if not allowed:
        raise IllegalMoveError("no-dice-calls", "these rules do not allow calling dice")
    require_throw_possible(table)
    left = table.calls_left(player)
    if not left:
        raise IllegalMoveError(
            "no-calls-left", f"{with_verb(player, 'has')} no more calls of dice in this round"
        )
    log.append(DiceCalled(player))
    return table._replace(dice_calls=table.dice_calls.plus(name_key(player), allowed - left + 1))


def round_gains(table: Table, won: bool) -> dict[str, int]:
    """What each player gains from stakes and raises if the caster wins, or if he loses."""
    gains = stakes.stake_gains(table, won)
    return merged(gains, raises.raise_gains(table, won)) if table.bets.raises else gains


def _end_round(table: Table, caster: str, total: int, reason: Reason, log: list[Event]) -> Table:
    rules, position, box = table.rules, table.position, table.box
    won = reason.won
    gains = round_gains(table, won)
    wins = box.wins + 1 if won else 0
    box = Box(wins, outs_after(rules, box.outs, position, reason), box.circuits)
    fee = fee_due(rules.box_fee, wins, gains[caster]) if won else 0
    ledger = table.ledger.settle(table.bets.by_player, plus(gains, caster, -fee) if fee else gains)
    purses = dict(ledger.purses)
    main, chance = position.main, position.chance
    log.append(RoundEnded(caster, main, chance, total, reason, gains, fee, purses, box.wins))
    if fee:
        log.append(FeePaid(caster, fee))
    table = Table(rules, ledger, caster, box, side_bets=table.side_bets)
    if not purses[caster]:
        return pass_box(table, caster, "broke", log)
    return pass_box(table, caster, "outs", log) if box.outs >= rules.outs_to_pass else table
