"""Trying the mistakes of a review again, until they are right."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from hazard.cli.terminal.keyboard import PlainKeyboard
from hazard.core.errors import DiceError
from hazard.exact.reviews import Review, review_history
from hazard.exact.tutor import Practice, practice
from hazard.records.figures import counted
from hazard.records.history import History
from hazard.report.terminal import as_text


def offer_practice(history: History, screen: Console) -> None:
    """After a challenge: its mistakes as questions if they are wanted, or else with the answers."""
    try:
        review = review_history(history)
    except DiceError:  # The ending has said why there is no review.
        return
    if not review.marked:
        return
    keys = "Type retry to look for the better moves yourself. Enter shows them."
    offer = Text.assemble(f"\n{counted(len(review.marked), 'decision')} to learn from. ", keys)
    with suppress(EOFError):
        if PlainKeyboard(screen).ask(offer, "> ").strip().lower() == "retry":
            practise(review, screen)
            return
    screen.print(as_text(review.costliest()))


def practise(review: Review, screen: Console) -> None:
    """Put each marked mistake in turn."""
    if not review.marked:
        screen.print("There is no mistake to try again: a finished game for a goal may have some.")
    with suppress(EOFError):
        for number, mistake in enumerate(review.marked, start=1):
            title = f"\nPractice {number} of {len(review.marked)}, for no score"
            screen.print(Text(title, "bold yellow"))
            _put(practice(mistake), screen)


def _put(problem: Practice, screen: Console) -> None:
    answers = {each.typed: each for each in problem.answers}
    keys = Text(f"Type {_span(list(answers))}. Or: show, quit", "dim")
    screen.print(Text(problem.question))
    while (line := PlainKeyboard(screen).ask(keys, "Try> ").strip().lower()) != "show":
        if line in ("quit", "q", "exit"):
            raise EOFError
        words = re.findall(r"[^\s,;]+", line.replace("call", "main"))
        tried = answers.get(" ".join(word for word in words if word not in ("and", "more")))
        if tried is None:
            screen.print(Text("That is not one of the moves here.", "bold red"))
            continue
        screen.print(Text(tried.verdict, "bold green" if tried.is_right else ""))
        if tried.is_right:
            return
    screen.print(Text(problem.solution))


def _span(moves: Sequence[str]) -> str:
    throw = "throw, or " * (moves[0] == "throw")
    return f"{throw}a move from {moves[bool(throw)]} to {moves[-1]}"
