"""A review in plain words, for the terminal and the page alike."""

from collections.abc import Mapping
from fractions import Fraction
from heapq import nlargest
from math import floor

from hazard.core.names import YOU, whom, with_verb
from hazard.core.rules import Rules
from hazard.exact.decisions import Attempt
from hazard.exact.luck import Gain, Kind, Swing
from hazard.records.calls import verdict
from hazard.records.figures import percent
from hazard.records.money import show_amount, show_gain


def split_rows(
    player: str, whole: Gain, kinds: Mapping[Kind, Gain], rules: Rules
) -> list[tuple[str, ...]]:
    """A name, net, luck, choices and fees, for a player and then each kind of bet that they made.

    They are whole chips that add up across and down. Choices are rounded, so that fair bets show
    none, and luck is the rest. The kinds with the largest fractions are the ones rounded up.
    """
    made = {kind: each for kind, each in kinds.items() if each != Gain()}
    spare = round(whole.choices) - sum(floor(each.choices) for each in made.values())
    raised = nlargest(spare, made, key=lambda kind: made[kind].choices % 1)

    def row(name: str, gain: Gain, choices: int) -> tuple[str, ...]:
        figures = (gain.net, gain.net + gain.fees - choices, choices, -gain.fees)
        return name, *(show_gain(each, rules) for each in figures)

    parts = (row(kind, each, floor(each.choices) + (kind in raised)) for kind, each in made.items())
    return [row(player, whole, round(whole.choices)), *parts]


def gain_words(player: str, result: Gain, rules: Rules) -> str:
    """What the dice and a player's choices did for them, in the figures of `split_rows`."""
    whose = "your" if player == YOU else f"{player}'s"

    def size(exact: Fraction, shown: int) -> str:
        return show_amount(abs(shown), rules) if shown else "next to " * bool(exact) + "nothing"

    chosen = round(result.choices)
    luck = size(result.luck, result.net + result.fees - chosen)
    dice = f"The dice {'cost' if result.luck < 0 else 'gave'} {whom(player)} {luck}"
    earned = "earned" if result.choices > 0 else "cost"
    choices = f"{whose} choices {earned} {size(result.choices, chosen)}"
    if not result.fees:
        return f"{dice}, and {choices}."
    return f"{dice}, {choices}, and the house took {show_amount(result.fees, rules)} in fees."


def swing_words(swing: Swing, rules: Rules) -> str:
    """A throw that mattered, and who gained most by it."""
    thrown, (first, second) = swing.thrown, swing.thrown.faces
    name = max(swing.luck, key=lambda each: (abs(swing.luck[each]), swing.luck[each]))
    throw = f"Round {swing.round}: {with_verb(thrown.player, 'throws')} {first} and {second}."
    luck = show_gain(round(swing.luck[name]), rules)
    return f"{throw} {verdict(thrown, rules)} Luck for {whom(name)}: {luck}."


def attempt_words(attempt: Attempt) -> str:
    """How much of the best chance of a goal was kept, in one sentence."""
    if not 0 < attempt.par < 1:
        cause = "was certain" if attempt.par else "could not be reached in time"
        return f"The goal {cause}, so there is no score."
    par = f"Best play succeeds {percent(attempt.par, 1)} of the time"
    whose = "your" if attempt.caster == YOU else f"{attempt.caster}'s"
    lost = f"{100 * attempt.given_away:.1f} of those {100 * attempt.par:.1f} points"
    if not attempt.mistakes or attempt.given_away >= attempt.par:
        lost = f"{'all' if attempt.mistakes else 'none'} of that chance"
    score = " so far" if attempt.score is None else f": a score of {attempt.score} out of 100"
    return f"{par}, and {whose} decisions gave away {lost}{score}."
