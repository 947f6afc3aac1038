"""How a game is won and lost, and why it ended."""

from hazard.core.names import with_verb
from hazard.core.wording import listed
from hazard.match.lesson import last_round
from hazard.match.match import Match
from hazard.records.figures import counted
from hazard.records.money import show_amount


def goal_words(match: Match) -> str:
    """What a game's first screen says of it."""
    setup = match.setup
    if setup.lesson:
        return f"A lesson of {setup.rounds} short rounds. Its dice are set, to show one thing each."
    if not setup.target:
        return ""
    words = f"The first to {show_amount(setup.target, match.table.rules)} wins"
    words += f", or whoever is richest after {setup.rounds} rounds." if setup.rounds else "."
    words += " Run out of chips, and you have lost." * (not setup.rebuy)
    return words + " Everyone is in on every bet: you choose how much." * setup.always_in


def why_it_ended(match: Match) -> str:
    """The cause of a finished game's end."""
    setup, table, played = match.setup, match.table, len(match.history.rounds)
    purses = table.ledger.purses
    if not match.finished:
        return ""
    if setup.challenge:  # Its headline says all, unless it ended early.
        is_early = not setup.is_reached(table, match.history.rounds)
        goal = show_amount(setup.target or 0, table.rules)
        return f"A lost cause: no play and no dice could now reach {goal} in time." * is_early
    if setup.stopped:
        return "The game was called to an end."
    if setup.lesson:
        return f"{last_round(match.history)} That is the whole game. Now try it with true dice."
    if setup.target and (first := [name for name in purses if purses[name] >= setup.target]):
        return f"{listed(first, 'and')} reached {show_amount(setup.target, table.rules)}."
    if not setup.rebuy and match.people_are_broke:
        return f"{listed(match.people, 'and')} ran out of chips in round {played}."
    if not setup.rebuy and table.over:
        left = [with_verb(name, "is") for name in purses if purses[name]]
        return f"{left[0]} the last with any chips." if left else "Nobody has any chips left."
    if setup.rounds and played >= setup.rounds:
        return f"Round {setup.rounds} was the last."
    return f"The box has been round the table {counted(setup.turns or 0, 'time')}."
