"""A simulated table, to read, or as JSON or CSV."""

from rich.console import Group
from rich.text import Text

from hazard.analysis.simulator.results import with_fee
from hazard.analysis.tables.results import SEAT_HEADERS, TableSimulation, seat_rows
from hazard.analysis.tables.trials import LONGEST_RUN, TablePlan
from hazard.cli.output.formats import print_csv, table
from hazard.cli.streams import console, print_json
from hazard.records.explain import conditions
from hazard.records.figures import counted, percent


def print_table(plan: TablePlan, found: TableSimulation, form: str) -> None:
    """Print it in one of the three forms. The CSV has a row for each seat."""
    if form == "json":
        print_json(found.as_json())
    elif form == "csv":
        print_csv([*found.seats[0]], ([*seat.values()] for seat in found.seats))
    else:
        console().print(_page(plan, found))


def _page(plan: TablePlan, found: TableSimulation) -> Group:
    head = with_fee(conditions(plan.rules, plan.dice), found.box_fee)
    page = Group(
        Text.assemble((head, "bold"), f". Seed {plan.seed}."),
        f"{counted(found.trials, 'trial')} of at most {counted(plan.rounds, 'round')}"
        f" ({found.rounds_played / found.trials:,.1f} on average), with purses of {plan.purse:,}"
        " chips. Seat 1 has the box first.\n",
        table(SEAT_HEADERS, seat_rows(found)),
    )
    if not found.runs:
        return Group(page, "\nNobody ever staked.")
    if plan.rules.stakes == "bank":
        return Group(page, "\nThe bank covers every stake.")
    runs = (
        (
            f"{run['wins']}{' or more' * (run['wins'] == LONGEST_RUN)}",
            f"{run['times']:,}",
            percent(run["uncovered"], 1),
            percent(run["cleaned_out"], 1),
        )
        for run in found.runs
    )
    return Group(
        page,
        f"\n{percent(found.uncovered)} of all stakes went wholly or partly uncovered.\n",
        table(("Wins running", "Times", "Next stake uncovered", "Table cleaned out"), runs),
    )
