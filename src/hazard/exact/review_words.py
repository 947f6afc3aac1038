"""A review in plain words, for the terminal and the page alike."""

from fractions import Fraction

from hazard.core.names import YOU, whom, with_verb
from hazard.core.rules import Rules
from hazard.exact.decisions import Attempt, Mistake
from hazard.exact.luck import Gain, Swing
from hazard.records.calls import verdict
from hazard.records.figures import percent
from hazard.records.money import show_amount, show_gain


def about(amount: Fraction | int, rules: Rules) -> str:
    """A gain to the nearest chip or, if it is only a few, to a tenth of one."""
    tenths = round(amount * 10)
    if abs(tenths) >= 100 or not tenths % 10:
        return show_gain(round(amount), rules)
    return f"{tenths / 10:+.1f}{'s' * (rules.money == 'sterling')}"


def gain_words(player: str, result: Gain, rules: Rules) -> str:
    """What the dice and a player's choices did for them, in one sentence."""
    whose = "your" if player == YOU else f"{player}'s"

    def size(amount: Fraction) -> str:
        words = about(abs(amount), rules).removeprefix("+") if round(amount * 10) else "nothing"
        # In a sentence, 0.2s would be read as seconds.
        return f"{words[:-1]} shillings" if "." in words and words.endswith("s") else words

    dice = f"The dice {'cost' if result.luck < 0 else 'gave'} {whom(player)} {size(result.luck)}"
    choices = f"{whose} choices {'earned' if result.choices > 0 else 'cost'} {size(result.choices)}"
    if not result.fees:
        return f"{dice}, and {choices}."
    return f"{dice}, {choices}, and the house took {show_amount(result.fees, rules)} in fees."


def swing_words(swing: Swing, rules: Rules) -> str:
    """A throw that mattered, and who gained most by it."""
    thrown, (first, second) = swing.thrown, swing.thrown.faces
    name = max(swing.luck, key=lambda each: (abs(swing.luck[each]), swing.luck[each]))
    throw = f"Round {swing.round}: {with_verb(thrown.player, 'throws')} {first} and {second}."
    return (
        f"{throw} {verdict(thrown, rules)} Luck for {whom(name)}: {about(swing.luck[name], rules)}."
    )


def mistake_words(mistake: Mistake) -> str:
    """A costly decision, and the better one."""
    made = mistake.made + f", {mistake.times} times," * (mistake.times > 1)
    cost = f"gave away {100 * mistake.cost:.1f} points"
    return f"Round {mistake.round}: to {made} {cost}. Better: {mistake.better}."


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
