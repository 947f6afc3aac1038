"""The sensible move at each moment, and what the choice is about."""

from dataclasses import dataclass

from hazard.core.odds import price
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.core.wording import listed
from hazard.exact.bet_values import best_main, offer_value, raise_edge
from hazard.live.coaching import purse_if_won
from hazard.live.game import LiveGame
from hazard.live.questions import question
from hazard.play.legal import LegalMove, coverable
from hazard.play.pots import is_in_or_out
from hazard.text.money import show_amount

# A verb, any amount or main that goes with it, and what the choice is about.
_Choice = tuple[str, int | None, str]


@dataclass(frozen=True, slots=True)
class Advice:
    """A player's sensible move. `argument` is its amount, main or offer, if it has one."""

    player: str
    verb: str
    argument: int | None
    about: str

    @property
    def words(self) -> str:
        """The move in the move language."""
        return self.verb if self.argument is None else f"{self.verb} {self.argument}"


def advise(live: LiveGame, player: str, offered: list[LegalMove] | None = None) -> Advice | None:
    """The decision in front of a player, if there is one, among the moves `offered` to them."""
    table = live.table
    is_broke = not table.ledger.worth(player)
    if not (
        is_broke
        or player == table.caster
        or live.flow.question
        or player in live.agenda.undecided()
    ):
        return None
    suggested = {each.verb: each.suggested for each in offered or live.legal(player)}
    if "buy" in suggested and is_broke:
        return Advice(
            player, "buy", suggested["buy"], "You have no chips left. Buy more, or leave."
        )
    if table.over or live.finished or live.flow.lands_at is not None or live.flow.hurrying:
        return None
    choice = None
    if player == table.caster and not live.agenda.covers_expected():
        choice = _for_caster(live, player, suggested)
    elif player in live.agenda.undecided():
        choice = _for_fader(table, suggested)
    elif live.flow.question and player in live.agenda.asked():
        choice = _for_offer(live, live.flow.question)
    return Advice(player, *choice) if choice else None


def _for_caster(live: LiveGame, caster: str, suggested: dict[str, int | None]) -> _Choice | None:
    table, rules = live.table, live.table.rules
    stake = table.bets.stakes.get(caster)
    if stake is None and live.setup.challenge:
        return "stake", suggested["stake"], "How much will you stake?"
    if stake is None:
        about = "You have the box. Stake on your own throw, or pass the box."
        return "stake", suggested["stake"], about
    if "throw" in suggested:
        if "raise" in suggested:
            odds = price(rules, table.position)
            about = f"Throw, or first raise your stake at {odds}."
            return "throw", None, about + _shortfall(live, caster)
        return "throw", None, "Throw the dice."
    if "main" in suggested:
        best = best_main(rules)
        about = f"Call a main: {listed(rules.mains)}."
        # For a goal the best main varies, and it is the player's to find.
        return "main", best, about if live.setup.challenge else f"{about} The best is {best}."
    if caster not in live.agenda.awaited():
        return None  # It is too soon to give up on a cover.
    if stake > coverable(table, live.unit):
        about = "Nobody has covered so much. Withdraw and stake less, or pass the box."
        return "withdraw", None, about
    return "pass", None, "Nobody has covered your stake yet. You may pass the box."


def _shortfall(live: LiveGame, caster: str) -> str:
    """In a challenge, a word of warning if winning this round would not be enough."""
    table, goal = live.table, live.setup.target
    if not (live.setup.challenge and goal) or (won := purse_if_won(table, caster)) >= goal:
        return ""
    return f" As it stands, a win leaves you {show_amount(goal - won, table.rules)} short."


def _for_offer(live: LiveGame, number: int) -> _Choice:
    offer = live.table.side_bets.until_throw[number].offer
    about = question(live.table, number, offer)
    if offer_value(live.table, number, offer).edge < 0:
        return "out", None, about
    return "take", number, about


def _for_fader(table: Table, suggested: dict[str, int | None]) -> _Choice:
    rules = table.rules
    if rules.stakes == "bank":
        about = "Stake on the caster, against the bank, or sit this one out."
        return "stake", suggested["stake"], about
    if not table.betting_open:
        odds = price(rules, table.position)
        about = f"Cover the raise, putting {odds.against} to the caster's {odds.on}, or sit it out."
        if raise_edge(rules, table.position) > 0:
            return "out", None, f"{about} These odds favour the caster."
        return "cover", suggested["cover"], about
    open_stake = show_amount(uncovered(table), rules)
    if not is_in_or_out(rules):
        about = f"Bet against the caster: cover some of the {open_stake}, or sit out."
        return "cover", suggested["cover"], about
    if not uncovered(table):
        return "out", None, "The stake is matched. Put in a sum as well, or sit out."
    left = f"the last {open_stake}" if table.bets.covers else f"the caster's {open_stake}"
    about = f"In or out? Those who are in match {left} in equal shares."
    return "in" if "in" in suggested else "out", None, about
