"""What people are told beyond the groom-porter's calls: before a grave step, and after a change."""

from hazard.core import moves
from hazard.core.events import Covered, Left, RoundEnded
from hazard.core.names import whom
from hazard.live.actions import Action, CashOut, Stop
from hazard.live.flow import Change, Remark
from hazard.live.game import LiveGame
from hazard.live.reckoning import leaving_preview, leaving_words
from hazard.play.pots import split_warning
from hazard.text.money import show_amount, show_gain


def warning(live: LiveGame, action: Action) -> str | None:
    """What someone should know before they do this, if anything. It may be refused instead."""
    table, rules = live.table, live.table.rules
    match action:
        case Stop():
            live.plan(action)
            if not (laid := table.ledger.on_table):
                return "No bets are on the table. The game cannot be taken up again."
            bets = f"The {show_amount(laid, rules)} on the table goes back to those who bet it"
            return f"{bets}, neither won nor lost. The game cannot be taken up again."
        case CashOut(player):
            after = live.plan(action).steps[-1].table
            returned = table.ledger.on_table - after.ledger.on_table
            bets = f"Bets of {show_amount(returned, rules)} go back to their owners. "
            return (bets if returned else "") + leaving_preview(live.history, table.seated(player))
        case moves.Cover():
            return split_warning(live.plan(action).steps[-1].table)
        case _:
            return None


def remarks(live: LiveGame, change: Change) -> list[Remark]:
    """What to add to the calls, once a change has been made."""
    found, rules = list(change.remarks), live.table.rules
    for event in change.events:
        if isinstance(event, Left):
            found.append(Remark("settling", leaving_words(live.history)))
        elif isinstance(event, RoundEnded):
            results = live.history.accounts.last_results()
            if results != event.gains:
                each = ", ".join(
                    f"{whom(n)} {show_gain(gain, rules)}" for n, gain in results.items()
                )
                found.append(Remark("results", f"The whole round: {each}."))
    is_cover = any(isinstance(event, Covered) for event in change.events)
    if is_cover and (words := split_warning(live.table)):
        found.append(Remark("warning", words))
    return found
