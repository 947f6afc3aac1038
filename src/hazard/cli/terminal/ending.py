"""The last screen of a game: a sentence of its review, and then the reckoning or the score."""

from rich.console import Group, RenderableType
from rich.text import Text

from hazard.cli.terminal.narration import reckoning_page
from hazard.cli.terminal.scores import Best, keep_score
from hazard.core.errors import DiceError
from hazard.exact.reviews import review_history
from hazard.live.game import LiveGame
from hazard.match.challenge_words import daily_line
from hazard.match.endings import why_it_ended
from hazard.match.reckoning import reckon


def ending_page(live: LiveGame) -> Group:
    """Sum up a game. A finished challenge's score is kept."""
    why = [Text(f"\n{words}", "bold")] if (words := why_it_ended(live.match)) else []
    if live.match.setup.lesson:
        return Group(*why)
    reckoning = reckon(live.history, live.match.setup)
    result = reckoning_page(reckoning, live.table, settles=not live.match.setup.always_in)
    try:
        review = review_history(live.history)
    except DiceError as error:  # Who pays whom does not depend on what the dice were.
        return Group(*why, f"\nThere is no review: {error.message}.", result)
    people = live.match.people if review.running and not review.attempt else []
    parts: list[RenderableType] = [*why, ""]
    parts += [Text(review.sentence(name), "bold yellow") for name in people or [""]]
    if not (review.attempt and live.match.setup.challenge):
        return Group(*parts, result)
    if review.attempt.score is None:
        return Group(*parts)  # To name its mistakes now would be a hint.
    if live.match.setup.seed is not None:
        kept = "With seeded dice, the score is not kept."
    else:
        best = keep_score(
            live.match.setup.challenge, Best(not live.match.setup.hinted, review.attempt.score)
        )
        kept = f"Your best here is {best}."
    parts.append(
        f"{reckoning.headline()}{' This game was hinted.' * live.match.setup.hinted} {kept}"
    )
    if line := daily_line(live.match.setup, review.attempt.score):
        parts += ["", "To pass on, with nothing spoilt:", Text(line, "bold")]
    return Group(*parts)
