"""`hazard verify`: the proofs in a record of shaken dice."""

from collections import Counter

from hazard.cli.commands.options import JsonOption, RecordArgument
from hazard.cli.showing import print_page
from hazard.cli.streams import print_json, read_input
from hazard.core import moves
from hazard.report.page import Block, Heading, Table


def command(file: RecordArgument, as_json: JsonOption = False) -> None:
    """Check every throw in a record of shaken dice."""
    from hazard.live.shaken.proofs import SERVER
    from hazard.live.shaken.verifying import verify

    attempts = verify(*read_input(file))
    kinds = Counter(type(each.move) for each in attempts)
    stood, called, lost = (kinds[kind] for kind in (moves.Throw, moves.CallDice, moves.NoThrow))
    shook = Counter(e.seats[seat] for e in attempts for seat in e.proof.secrets if seat != SERVER)
    missed = Counter(each.seats[seat] for each in attempts for seat in each.proof.missing)
    alone = sum(len(each.proof.commitments) == 1 for each in attempts)
    if as_json:
        throws = {"attempts": len(attempts), "stood": stood, "called": called, "lost": lost}
        print_json({**throws, "server_alone": alone, "shook": shook, "missed": missed})
        return
    rows = [(name, f"{shook[name]:,}", f"{missed[name]:,}") for name in shook + missed]
    page: list[Block] = [
        Heading("Every throw is consistent with its proof."),
        f"Throws: {stood:,} stood, {called:,} called, {lost:,} lost to a missing secret.",
        f"Shaken by nobody but the server: {alone:,} of the {len(attempts):,}.",
        Table(("Player", "Shook", "Secrets missing"), rows) if rows else "",
        "This checks the dice alone. It cannot show that no bet was altered, that the record was"
        " not cut short, or who really held each secret.",
    ]
    print_page(page)
