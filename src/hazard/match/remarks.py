"""What people are told beyond the groom-porter's calls: before a grave step, and after a change."""

from hazard.core import moves
from hazard.core.events import Covered, Left, RoundEnded
from hazard.core.names import whom
from hazard.match.actions import Action, CashOut, PlannedChange, Remark, Stop
from hazard.match.match import Match
from hazard.match.pots import split_warning
from hazard.match.reckoning import leaving_preview, leaving_words
from hazard.records.money import show_amount, show_gain


def warning(game: Match, action: Action, planned: PlannedChange) -> str | None:
    """What someone should know before they do this, if anything."""
    table, rules = game.table, game.table.rules
    match action:
        case Stop():
            if not (laid := table.ledger.on_table):
                return "No bets are on the table. The game cannot be taken up again."
            bets = f"The {show_amount(laid, rules)} on the table goes back to those who bet it"
            return f"{bets}, neither won nor lost. The game cannot be taken up again."
        case CashOut(player):
            after = planned.steps[-1].table
            returned = table.ledger.on_table - after.ledger.on_table
            bets = f"Bets of {show_amount(returned, rules)} go back to their owners. "
            return (bets if returned else "") + leaving_preview(game.history, table.seated(player))
        case moves.Cover():
            return split_warning(planned.steps[-1].table)
        case _:
            return None


def remarks(game: Match, change: PlannedChange) -> list[Remark]:
    """What to add to the calls, once a change has been made."""
    found, rules = list(change.remarks), game.table.rules
    for event in change.events:
        if isinstance(event, Left):
            found.append(Remark("settling", leaving_words(game.history)))
        elif isinstance(event, RoundEnded):
            results = game.history.accounts.last_results()
            if results != event.gains:
                each = ", ".join(
                    f"{whom(n)} {show_gain(gain, rules)}" for n, gain in results.items()
                )
                found.append(Remark("results", f"The whole round: {each}."))
    is_cover = any(isinstance(event, Covered) for event in change.events)
    if is_cover and (words := split_warning(game.table)):
        found.append(Remark("warning", words))
    return found
