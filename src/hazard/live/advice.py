"""What a newcomer needs to be told at each moment: the sensible move, and what is at stake."""

from dataclasses import dataclass

from hazard.core.odds import price
from hazard.core.round import deciding_totals, throwing_from
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.core.throws import round_gains
from hazard.core.wording import listed
from hazard.exact.bet_values import best_main, raise_edge
from hazard.live.game import LiveGame
from hazard.play.legal import LegalMove, coverable, ordinary_stake
from hazard.text.calls import odds_call
from hazard.text.money import show_amount


@dataclass(frozen=True, slots=True)
class Advice:
    """A player's sensible move, in the move language, and what the choice is about."""

    player: str
    words: str
    about: str


def advise(live: LiveGame, player: str, offered: list[LegalMove] | None = None) -> Advice | None:
    """The decision in front of a player, if there is one, among the moves `offered` to them."""
    table = live.table
    legal = {each.move: each.words() for each in offered or live.legal(player)}
    if "buy" in legal and not table.ledger.worth(player):
        return Advice(player, legal["buy"], "You have no chips left. Buy more, or leave.")
    if table.over or live.finished or live.flow.lands_at is not None:
        return None
    if player == table.caster:
        return None if live.agenda.covers_expected() else Advice(player, *_for_caster(live, legal))
    if player in live.agenda.undecided():
        return Advice(player, *_for_fader(table, legal))
    return None


def outlook(table: Table) -> tuple[str, list[int], list[int], str]:
    """The position in words, the totals that win and lose next, and what any other does."""
    rules = table.rules
    position = throwing_from(rules, table.position)
    if position is None:
        return "No main yet", [], [], f"The caster will call {listed(rules.mains)} as the main."
    wins, losses = deciding_totals(rules, position)
    if position.main is None:
        again = "" if losses else "; others are thrown again"
        return "Throwing for the main", wins, losses, f"{listed(rules.mains)} sets the main{again}."
    if position.chance is None:
        return f"Main {position.main}", wins, losses, "Any other total becomes the chance."
    return odds_call(rules, position), wins, losses, "Any other total is thrown again."


def standings(table: Table) -> dict[str, tuple[bool, int, int]]:
    """For each player with a bet on the round: whether it backs the caster, its size, its win."""
    gains = {won: round_gains(table, won) for won in (True, False)}
    return {
        player: (backs := player in table.bets.stakes, laid, gains[backs].get(player, 0))
        for player, laid in table.bets.by_player.items()
    }


def _for_caster(live: LiveGame, legal: dict[str, str]) -> tuple[str, str]:
    table, rules = live.table, live.table.rules
    stake = table.bets.stakes.get(table.caster or "")
    if stake is None:
        return legal["stake"], "You have the box. Stake on your own throw, or pass the box."
    if "throw" in legal:
        if "raise" in legal:
            return "throw", f"Throw, or first raise your stake at {price(rules, table.position)}."
        return "throw", "Throw the dice."
    if (main := f"main {best_main(rules)}") in legal:
        return main, f"Call a main: {listed(rules.mains)}. The best is {best_main(rules)}."
    if stake > coverable(table, ordinary_stake(rules, live.buy_in)):
        return "withdraw", "Nobody has covered so much. Withdraw and stake less, or pass the box."
    return "pass", "Nobody has covered your stake yet. You may pass the box."


def _for_fader(table: Table, legal: dict[str, str]) -> tuple[str, str]:
    rules = table.rules
    if rules.stakes == "bank":
        return legal["stake"], "Stake on the caster, against the bank, or sit this one out."
    if not table.betting_open:
        odds = price(rules, table.position)
        about = f"Cover the raise, putting {odds.against} to the caster's {odds.on}, or sit it out."
        if raise_edge(rules, table.position) > 0:
            return "out", f"{about} These odds favour the caster."
        return legal["cover"], about
    open_stake = show_amount(uncovered(table), rules)
    if "cover" in legal:
        return legal[
            "cover"
        ], f"Bet against the caster: cover some of the {open_stake}, or sit out."
    about = f"In or out? Those who are in match the caster's {open_stake} in equal shares."
    return "in" if "in" in legal else "out", about
