"""`hazard replay`: a record retold."""

from hazard.cli.commands.options import JsonOption, RecordArgument
from hazard.cli.streams import console, print_json, read_input
from hazard.match.outlook import outlook
from hazard.match.reckoning import reckon
from hazard.records.history import History
from hazard.records.money import show_amount
from hazard.records.record import Note
from hazard.records.setup import Setup
from hazard.records.summary import summary


def command(file: RecordArgument, as_json: JsonOption = False) -> None:
    """Retell a recorded game, and check every move in it."""
    history = History.read(*read_input(file))
    if as_json:
        print_json(summary(history.table, history.rounds))
    elif next(history.latest_moves(), None) is None:
        print("This record has no moves.")
    else:
        _retell(history)


def _retell(history: History) -> None:
    from hazard.cli.terminal.narration import Narrator, heading, reckoning_page

    screen, table = console(), history.table
    screen.print(heading(history.rules))
    narrator, again = Narrator(screen, history.rules), History(history.rules)
    for entry in history.entries:
        if step := again.enter(entry):
            narrator.tell(step)
    if table.ledger.on_table:
        on_table = show_amount(table.ledger.on_table, history.rules)
        screen.print(f"\nThe record stops with {on_table} on the table. {outlook(table)['title']}.")
    screen.print(reckoning_page(reckon(history, Setup.of(history.entries)), table))
    if any(isinstance(entry, Note) and entry.key == "shake" for entry in history.entries):
        screen.print("\nThese dice were shaken. To check their proofs, use hazard verify.")
