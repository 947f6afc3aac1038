"""Sitting, buying chips, leaving and passing the box."""

from hazard.core.errors import IllegalMoveError, WithAmounts
from hazard.core.events import Bought, BoxPassed, Event, Left, PassCause, Sat
from hazard.core.moves import Buy, Leave, Pass, Sit
from hazard.core.names import name_taken, with_verb
from hazard.core.rules import SEATS
from hazard.core.stakes import give_back
from hazard.core.table import Box, SideBets, Table


def sit(table: Table, move: Sit, log: list[Event]) -> Table:
    """A newcomer takes the last seat. The first to sit has the box."""
    if (namesake := table.find(move.player)) is not None:
        raise name_taken(namesake)
    if len(table.ledger.purses) == SEATS:
        raise IllegalMoveError("table-full", f"all {SEATS} seats are taken")
    log.append(Sat(move.player, move.amount))
    return _bring_chips(table._replace(caster=table.caster or move.player), move, log)


def buy(table: Table, move: Buy, log: list[Event]) -> Table:
    """A player adds chips, at any time."""
    log.append(Bought(move.player, move.amount))
    return _bring_chips(table, move, log)


def leave(table: Table, move: Leave, log: list[Event]) -> Table:
    """A player with nothing on the table cashes out. A caster passes as he goes."""
    player = move.player
    if laid := table.ledger.laid[player]:
        why = " on the table, and cannot leave until it is withdrawn or settled"
        raise IllegalMoveError(
            "money-on-table", WithAmounts(f"{with_verb(player, 'has')} ", laid, why)
        )
    if player == table.caster:
        table = pass_box(table, player, "left", log)
    log.append(Left(player, table.ledger.purses[player], table.ledger.net(player)))
    return table._replace(ledger=table.ledger.cash_out(player))


def give_up_box(table: Table, move: Pass, log: list[Event]) -> Table:
    """The caster may pass whenever betting is open."""
    table.require_caster(move.player, "pass it")
    table.require_open_betting("pass the box")
    return pass_box(table, move.player, "passed", log)


def pass_box(table: Table, caster: str, cause: PassCause, log: list[Event]) -> Table:
    """Clear the table, and hand the box to the first player on the left with chips."""
    laid = {player: amount for player, amount in table.ledger.laid.items() if amount}
    ledger = give_back(table.ledger, laid, "passed", log)
    faders, seats = table.faders, list(ledger.purses)
    otherwise = next(iter(faders), None) if cause == "left" else caster
    heir = next((fader for fader in faders if ledger.purses[fader]), otherwise)
    came_round = heir is not None and seats.index(heir) <= seats.index(caster)
    log.append(BoxPassed(caster, heir, cause))
    return Table(
        table.rules,
        ledger,
        heir,
        Box(circuits=table.box.circuits + came_round),
        side_bets=SideBets(offered=table.side_bets.offered),
    )


def _bring_chips(table: Table, move: Sit | Buy, log: list[Event]) -> Table:
    table = table._replace(ledger=table.ledger.bring(move.player, move.amount))
    if table.caster is not None and not table.ledger.worth(table.caster):
        return pass_box(table, table.caster, "broke", log)
    return table
