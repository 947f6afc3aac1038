"""Bets among the faders, which never touch the stake."""

from dataclasses import replace
from typing import assert_never

from hazard.core.errors import IllegalMoveError
from hazard.core.events import Event, Offered, SideBetWon, Taken
from hazard.core.frozen_map import FrozenMap
from hazard.core.moves import Cancel, Offer, Take
from hazard.core.names import whom
from hazard.core.round import Position, Reason
from hazard.core.stakes import give_back
from hazard.core.table import SideBet, SideBets, Table


def offer(table: Table, move: Offer, log: list[Event]) -> Table:
    """A fader puts up his side of a bet. Offers are numbered through the whole game."""
    table.require_fader(move.player, "offer a side bet")
    table.ledger.require(move.player, move.amount, "offer")
    book, number = table.side_bets, table.side_bets.offered + 1
    log.append(Offered(number, move))
    book = SideBets(book.until_throw.plus(number, SideBet(number, move)), book.until_result, number)
    return table._replace(ledger=table.ledger.lay(move.player, move.amount), side_bets=book)


def take(table: Table, move: Take, log: list[Event]) -> Table:
    """Another fader takes an offer whole."""
    table.require_fader(move.player, "take a side bet")
    book, number = table.side_bets, move.number
    terms = _untaken(book, number)
    if terms.player == move.player:
        raise IllegalMoveError("own-offer", f"nobody may take their own offer; try cancel {number}")
    table.ledger.require(move.player, terms.against, "put up")
    bet = SideBet(number, terms, move.player)
    if terms.on == "next":
        book = replace(book, until_throw=book.until_throw.plus(number, bet))
    else:
        book = SideBets(
            book.until_throw.minus(number), book.until_result.plus(number, bet), book.offered
        )
    log.append(Taken(move.player, number, terms))
    return table._replace(ledger=table.ledger.lay(move.player, terms.against), side_bets=book)


def cancel(table: Table, move: Cancel, log: list[Event]) -> Table:
    """The maker takes back an offer that nobody has taken."""
    book = table.side_bets
    terms = _untaken(book, move.number)
    if terms.player != move.player:
        raise IllegalMoveError(
            "not-your-offer", f"only {whom(terms.player)} may cancel offer {move.number}"
        )
    return table._replace(
        ledger=give_back(table.ledger, {move.player: terms.amount}, "cancelled", log),
        side_bets=replace(book, until_throw=book.until_throw.minus(move.number)),
    )


def settle(table: Table, total: int, result: Position | Reason, log: list[Event]) -> Table:
    """After a throw: untaken offers go back, and the bets that it decides are paid."""
    book, ledger = table.side_bets, table.ledger
    ended = isinstance(result, Reason)
    if not (book.offered and (book.until_throw or (ended and book.until_result))):
        return table
    due = SideBets(book.until_throw, book.until_result if ended else FrozenMap())
    for bet in due.in_order():
        terms, maker, taker = bet.offer, bet.offer.player, bet.taker
        if taker is None:
            ledger = give_back(ledger, {maker: terms.amount}, "untaken", log)
            continue
        laid = {maker: terms.amount, taker: terms.against}
        winner, loser = (maker, taker) if _came_true(terms, total, result) else (taker, maker)
        ledger = ledger.settle(laid, {winner: laid[loser], loser: -laid[loser]})
        log.append(SideBetWon(bet.number, winner, loser, laid[loser]))
    undecided: FrozenMap[int, SideBet] = FrozenMap() if ended else book.until_result
    return table._replace(ledger=ledger, side_bets=SideBets(FrozenMap(), undecided, book.offered))


def _came_true(terms: Offer, total: int, result: Position | Reason) -> bool:
    match terms.on:
        case "next":
            return total in terms.totals
        case "win":
            return isinstance(result, Reason) and result.won
        case "lose":
            return isinstance(result, Reason) and not result.won
        case _:
            assert_never(terms.on)


def _untaken(book: SideBets, number: int) -> Offer:
    bet = book.until_throw.get(number) or book.until_result.get(number)
    if bet is None:
        raise IllegalMoveError("no-such-offer", f"there is no offer {number} on the table")
    if bet.taker is not None:
        raise IllegalMoveError("offer-taken", f"offer {number} was taken by {whom(bet.taker)}")
    return bet.offer
