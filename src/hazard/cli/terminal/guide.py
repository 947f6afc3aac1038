"""The words that get a newcomer going: the welcome, `help`, and the hint at each prompt."""

from contextlib import suppress

from rich.console import Group, RenderableType
from rich.text import Text

from hazard.cli.terminal.narration import heading, rules_page, under_headings
from hazard.core.engine import allows
from hazard.core.errors import HazardError
from hazard.core.moves import CallDice
from hazard.core.wording import listed
from hazard.live.game import LiveGame
from hazard.match import always_in
from hazard.match.actions import Advice
from hazard.match.bot import manner_of
from hazard.match.cast import noted_players
from hazard.match.challenge_words import aims, how_to_play
from hazard.match.challenges import find_challenge
from hazard.match.endings import goal_words
from hazard.match.pots import is_in_or_out
from hazard.records.money import show_move

_ALTERNATIVES = ("stake", "cover", "raise", "take", "out", "pass")


def welcome(live: LiveGame) -> Group:
    """The game in four lines, and the bots' characters."""
    rules = live.table.rules
    others = {
        "pot": "The others (the faders) bet against him, into one pot",
        "cover": "The others (the faders) bet against him",
        "bank": "Others may stake on him too, against the bank",
    }[rules.stakes]
    main = "calls a number (the main) and throws two dice"
    if rules.main == "thrown":
        main = "throws two dice for a number (the main), and throws again"
    how = (
        f"The caster stakes, {main}. {others}. Throwing the main at once wins, and a few totals"
        " lose. Any other is his chance: he must throw that again before the main comes."
    )
    money = " Type sums as £3, 10s or £1 10s. L will do for £." * (rules.money == "sterling")
    seated = noted_players(live.match, live.guests)
    bots = [Text(f"  {name} {manner_of(player)}.", "dim") for name, player in seated.items()]
    title = Text.assemble(("HAZARD", "bold yellow"), "  ", heading(rules))
    if live.match.setup.challenge:
        return _challenge(live, live.match.setup.challenge)
    if live.match.setup.is_guided:
        return Group(Text("HAZARD", "bold yellow"), goal_words(live.match), "")
    return Group(title, how + money, *bots, *filter(None, [goal_words(live.match)]), "")


def _challenge(live: LiveGame, name: str) -> Group:
    about = [goal_words(live.match)]
    with suppress(HazardError):  # A record may be of a challenge that is no longer set.
        challenge = find_challenge(name)
        about = [f"{challenge.title}. {challenge.story}", challenge.task]
    scoring = "You are scored on your decisions, not on the dice. Type hint for the best move."
    return Group(Text("HAZARD", "bold yellow"), *about, scoring, "")


def hint(live: LiveGame, advice: Advice | None) -> Text:
    """What the choice is, and what may be typed."""
    if advice is None:
        if not live.match.people:
            return Text("Enter skips to the end. Or: quit", "dim")
        if live.match.setup.is_guided:
            return Text("Enter skips to your next move. Or: help, quit", "dim")
        can_call = any(allows(live.table, CallDice(name)) for name in live.match.people)
        calls = "call dice, " * can_call
        return Text(f"Enter skips to your next decision. Or type a bet, {calls}help", "dim")
    about, any_sum = advice.about, "£N" if live.table.rules.money == "sterling" else "N"
    if live.match.setup.lesson:
        move = (advice.words, "bold")
        return Text.assemble((about, "bold yellow"), "\nEnter: ", move, (".  Or: quit", "dim"))
    if len(live.match.people) > 1:
        about = f"{advice.player}: {about}"
    if advice.verb == "throw" and live.match.setup.dice == "real":
        about = (
            f"Throw the dice for {advice.player}." if advice.player in live.match.bots else about
        )
        raises = f"raise {any_sum}, " * any(
            each.move == "raise" for each in live.legal(advice.player)
        )
        keys = f"\nType both faces, as in 3 4. Or: {raises}no-throw floor, undo, help"
        return Text.assemble(about, (keys, "dim"))
    if advice.is_test:
        choices = [
            f"{each.verb} {each.least} to {each.greatest}" if each.least else each.move
            for each in live.legal(advice.player)
            if each.verb in (advice.verb, "raise")
        ]
        return Text.assemble(
            about, "\nYour choice: ", (listed(choices), "bold"), (".  Or: hint, help, quit", "dim")
        )
    others = [
        f"{each.move} {any_sum}" if each.suggested else each.move
        for each in live.legal(advice.player)
        if each.verb in _ALTERNATIVES and each.move != advice.words
    ]
    others += {"main": ["main N"], "buy": ["leave"]}.get(advice.verb, [])
    others += ["hint"] if live.match.setup.challenge else []
    return Text.assemble(
        about,
        "\nEnter: ",
        (show_move(advice.words, live.table.rules), "bold"),
        (f".  Or: {', '.join([*others[:5], 'odds', 'help', 'quit'])}", "dim"),
    )


def rules_in_play(live: LiveGame) -> RenderableType:
    """The rules, or those that matter in a challenge or the quick game."""
    rules, setup = live.table.rules, live.match.setup
    if setup.always_in:
        return under_headings(always_in.how_to_play(live.match))
    return under_headings(how_to_play(rules, setup)) if setup.challenge else rules_page(rules)


def help_page(live: LiveGame) -> RenderableType:
    """The moves that this game has, and the commands."""
    if live.match.setup.challenge:
        return _challenge_help(live)
    rules = live.table.rules
    real_dice, pot = live.match.setup.dice == "real", is_in_or_out(rules)
    is_free = not live.match.setup.is_guided
    rows = [
        ("Enter", "Make the move shown, or skip to the next decision", True),
        ("stake 60", "Bet on the caster's throw", True),
        (
            "cover 20",
            "Bet against the caster; cover alone takes all",
            rules.stakes != "bank" and not pot,
        ),
        ("in", "Match the stake, in equal shares with the others", pot),
        ("out", "Sit out this bet, or let a bot's offer go by", is_free),
        ("main 7", "Call the main, as the caster", rules.main == "called" and rules.mains[1:]),
        ("throw", "Throw the dice, as the caster", not real_dice),
        ("3 4, no-throw floor", "Say how the dice fell (or: no-throw struck)", real_dice),
        ("raise 20", "Add to your stake at the odds, on a chance", rules.odds != "none"),
        ("offer 60 to 40 on lose", "A side bet: on win, on lose, or on next 7 11", is_free),
        ("take 1, cancel 1", "Take an offer, or cancel your own", is_free),
        ("call dice", "Void the coming throw", rules.dice_calls > 0),
        ("withdraw, pass", "Take back a stake or cover; pass the box", is_free),
        ("buy 500", "Get more to play with", is_free),
        ("leave", "Cash out", is_free),
        ("Bob: cover 20", "Move as a friend; Dan: sit brings in a new one", is_free),
        ("next", "Let the bots make just one throw", bool(live.match.bots)),
        (f"odds, rules, {'undo, ' * is_free}quit", "Every move is saved; Tab completes", True),
    ]
    return under_headings({show_move(words, rules): use for words, use, applies in rows if applies})


def _challenge_help(live: LiveGame) -> RenderableType:
    rules = live.table.rules
    calls = ", main N" if rules.main == "called" and rules.mains[1:] else ""
    typed = {
        "Moves": f"stake N, withdraw{calls}, throw, raise N",
        "Commands": "hint, odds, rules, quit. Every move is saved.",
    }
    return under_headings(aims(rules, live.match.setup) | typed)
