"""`hazard hand`: how long a caster keeps the box."""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, TypedDict

from hazard.cli.commands.options import (
    CsvOption,
    DiceOption,
    JsonOption,
    MainOption,
    PlotOption,
    RulesOption,
    SetOption,
    chips_option,
    chosen_rules,
    count_option,
)
from hazard.cli.output.formats import check_outputs, print_csv, save_plot, table
from hazard.cli.streams import console, print_json
from hazard.exact import HandOdds, Length, hand_odds
from hazard.exact.bet_values import edge
from hazard.exact.hands import LONGEST_RUN
from hazard.exact.lengths import LONGEST
from hazard.records.explain import conditions_and_fee
from hazard.records.figures import decimal, exact, fraction, percent, ratio, signed_percent

if TYPE_CHECKING:
    from rich.console import Group

_LENGTHS = (2, 3, 5, 10, 20, 50, 100)
_RUNS = (2, 3, 5, 7, 11)


class LengthJson(TypedDict):
    mean: str
    median: int | None
    at_least: dict[str, float]


class HandJson(TypedDict):
    box_fee: int
    main: int | None
    win: str
    rounds: LengthJson
    throws: LengthJson
    runs: dict[str, str]
    stake: int
    fee_rate: str
    fee_per_round: str
    edge_after_fee: str


def command(
    rules: RulesOption = None,
    settings: SetOption = None,
    dice: DiceOption = "fair",
    main: MainOption = None,
    lengths: Annotated[
        list[int] | None,
        count_option("A length to ask about. Repeats.", "--at-least", most=LONGEST),
    ] = None,
    runs: Annotated[
        list[int] | None, count_option("So many mains running. Repeats.", "--run", most=LONGEST_RUN)
    ] = None,
    stake: Annotated[int | None, chips_option("The stake to weigh the box fee against.")] = None,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    plot: PlotOption = None,
) -> None:
    """How long a hand lasts, runs of wins, and the box fee's cost."""
    check_outputs(as_json, as_csv, plot)
    hand = hand_odds(chosen_rules(rules, settings), dice, main=main, stake=stake)
    save_plot(hand.plot, plot)
    asked = sorted(set(lengths or _LENGTHS))
    tails = list(zip(hand.rounds.tail(asked[-1]), hand.throws.tail(asked[-1]), strict=True))
    chosen = {length: tails[length - 1] for length in asked}
    if as_json:
        print_json(_json(hand, chosen, runs or list(_RUNS)))
    elif as_csv:
        rows = ((length, *pair) for length, pair in enumerate(tails, start=1))
        print_csv(("n", "at_least_n_rounds", "at_least_n_throws"), rows)
    else:
        console().print(_page(hand, chosen, runs or list(_RUNS)))


def _json(hand: HandOdds, tails: dict[int, tuple[float, float]], runs: list[int]) -> HandJson:
    def length(figures: Length, column: int) -> LengthJson:
        at_least = {str(n): pair[column] for n, pair in tails.items()}
        return {"mean": exact(figures.mean), "median": figures.median, "at_least": at_least}

    return {
        "box_fee": hand.rules.box_fee,
        "main": hand.main,
        "win": exact(hand.win),
        "rounds": length(hand.rounds, 0),
        "throws": length(hand.throws, 1),
        "runs": {str(wins): exact(hand.run(wins)) for wins in runs},
        "stake": hand.stake,
        "fee_rate": exact(hand.fee_rate),
        "fee_per_round": exact(hand.fee_per_round),
        "edge_after_fee": exact(hand.edge_after_fee),
    }


def _page(hand: HandOdds, tails: dict[int, tuple[float, float]], runs: list[int]) -> "Group":
    from rich.console import Group
    from rich.text import Text

    both = (hand.rounds, hand.throws)
    lengths = [
        ("Mean", *(decimal(each.mean) for each in both)),
        ("  exactly", *(fraction(each.mean) for each in both)),
        ("Median", *(each.median or f"over {LONGEST:,}" for each in both)),
        *((f"{n:,} or more", *map(_chance, pair)) for n, pair in tails.items()),
    ]
    chances = [(wins, hand.run(wins)) for wins in runs]
    running = [(n, percent(run, 3), ratio(1 / run - 1) if run else "never") for n, run in chances]
    main = f"main {hand.main}" if hand.main else "a thrown main"
    return Group(
        Text(conditions_and_fee(hand.rules, hand.dice), "bold"),
        f"A hand is one caster's run of rounds on {main}, until he loses the box.\n",
        table(("A hand lasts", "Rounds", "Throws"), lengths),
        "",
        table(("Mains running", "Chance", "Odds against"), running),
        f"\n{_fee(hand)}",
    )


def _chance(value: float) -> str:
    return (
        percent(value) if value >= 0.001 or not value else f"1 in {decimal(1 / Fraction(value), 4)}"
    )


def _fee(hand: HandOdds) -> str:
    rules = hand.rules
    if not hand.fee_per_round:
        return "The box fee never falls due." if rules.box_fee else "There is no box fee."
    return (
        f"The box fee of {rules.box_fee:,} chips falls due once in"
        f" {decimal(1 / hand.fee_rate, 5)} rounds. At a stake of {hand.stake:,}"
        f" it costs {decimal(hand.fee_per_round, 3)} chips a round, or"
        f" {decimal(hand.fee_per_round * hand.rounds.mean, 3)} a hand, and takes the caster's edge"
        f" from {signed_percent(edge(hand.win, 1))} to {signed_percent(hand.edge_after_fee)}."
    )
