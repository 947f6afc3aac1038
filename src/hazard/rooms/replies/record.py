"""A table's record, for download."""

from itertools import islice

from hazard.records.history import History
from hazard.records.record import write_entries, write_record
from hazard.rooms.steps import Steps

_LINES_A_STEP = 500


def record_text(history: History) -> Steps[str]:
    """The whole record of a history, which must not change meanwhile."""
    parts, entries = [write_record(history.rules, ())], iter(history.entries)
    while lines := write_entries(islice(entries, _LINES_A_STEP)):
        parts.append(lines)
        yield
    return "".join(parts)
