"""Challenges: keep the box against a bank, and reach a goal within so many rounds.

They are set in the houses that the Pall Mall Gazette named in 1869.
"""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from hazard.core.errors import HazardError
from hazard.core.rules import Rules
from hazard.core.wording import did_you_mean, quote
from hazard.exact.timed_goal import solve_timed_goal
from hazard.records.figures import counted
from hazard.records.money import show_amount
from hazard.records.randomness import draw
from hazard.records.setup import Setup

DAILY = "daily"
# Best play must succeed this many times as often as any simple habit.
_CLEAR_LEAD = 1.15
_MOST_DRAWS = 50

# The box never passes from a lone player, and there is nobody to call dice.
_ENGLISH = Rules.named("english", stakes="bank", outs_to_pass=99, dice_calls=0, money="chips")
_FRENCH = Rules.named("french", outs_to_pass=99)
_NO_FEE = _ENGLISH.amended(box_fee=0)


@dataclass(frozen=True, slots=True)
class Challenge:
    """A purse to turn into a goal. `story` says what is particular about the house."""

    name: str
    title: str
    story: str
    rules: Rules
    purse: int
    goal: int
    rounds: int

    @property
    def task(self) -> str:
        """What is to be done, in a line."""
        purse, goal, limit = (
            show_amount(n, self.rules) for n in (self.purse, self.goal, self.rules.max_stake)
        )
        rounds = counted(self.rounds, "round")
        return f"Turn {purse} into {goal} in {rounds}. Stake up to {limit}, and raise any amount."

    @property
    def setup(self) -> Setup:
        """The game that it is played as."""
        return Setup(
            buy_in=self.purse,
            target=self.goal,
            rounds=self.rounds,
            rebuy=False,
            challenge=self.name,
        )

    @property
    def rewards_skill(self) -> bool:
        """Whether best play clearly beats the top stake on any main, with every raise or none."""
        solver = solve_timed_goal(self.rules, self.goal, self.rounds)
        mains = self.rules.mains if self.rules.main == "called" else (None,)
        habits = (solver.habit(self.purse, m, raising=r) for m in mains for r in (True, False))
        return solver.chance(self.purse, 0, self.rounds) >= _CLEAR_LEAD * max(habits)


CHALLENGES = (
    Challenge(
        "first-lesson",
        "A first lesson at the Coal Hole",
        "The main is always 7. Stakes alone cannot get you there, but a raise has no limit.",
        _NO_FEE.amended(mains=(7,), max_stake=2), 20, 30, 2,
    ),
    Challenge(
        "coal-hole",
        "After midnight at the Coal Hole",
        "Now you call the main. Shrewd players, said the Gazette, prefer some other than 7.",
        _NO_FEE.amended(max_stake=2), 20, 28, 3,
    ),
    Challenge(
        "salon",
        "A private salon",
        "The main is thrown for you, so all depends on how much you raise, and when.",
        _NO_FEE.amended(main="thrown", max_stake=2), 24, 36, 4,
    ),
    Challenge(
        "nassau-street",
        "Hot supper in Nassau Street",
        "Rattling English Hazard, with a fee of 5 on every third win running.",
        _ENGLISH.amended(max_stake=5), 20, 60, 5,
    ),
    Challenge(
        "silver-hell",
        "A silver hell",
        "This groom-porter lays the odds upside down. Some raises are a gift, and some are a trap.",
        _NO_FEE.amended(odds="gazette", max_stake=2), 15, 60, 5,
    ),
    Challenge(
        "hombourg",
        "The bank at Hombourg",
        "French rules: only the main itself nicks, and the bank keeps 15% of what a raise wins.",
        _FRENCH.amended(max_stake=5), 20, 50, 6,
    ),
    Challenge(
        "stephens-green",
        "St Stephen's Green",
        "Champagne suppers must be paid for: every third win running costs you 15.",
        _ENGLISH.amended(box_fee=15, max_stake=4), 16, 56, 6,
    ),
    Challenge(
        "baden",
        "A long night at Baden",
        "French rules and time to spare. Every bet has its price, so make each one count.",
        _FRENCH.amended(max_stake=3), 15, 70, 9,
    ),
)  # fmt: skip

_DAILY_HOUSES = (
    ("English Hazard, with no box fee.", _NO_FEE),
    ("English Hazard, with a fee of 5 on every third win running.", _ENGLISH),
    ("The odds on a raise are upside down.", _NO_FEE.amended(odds="gazette")),
    ("French rules: direct nicks only, and the bank keeps 15% of what a raise wins.", _FRENCH),
)


@lru_cache(maxsize=8)
def daily(day: date) -> Challenge:
    """The challenge of a day, the same for everyone: the first drawn that rewards skill."""
    for attempt in range(_MOST_DRAWS):
        house, purse, gain, limit, rounds = (
            draw("daily", f"{day}:{attempt}:{n}") for n in range(5)
        )
        story, rules = _DAILY_HOUSES[house % len(_DAILY_HOUSES)]
        purse = 12 + purse % 13
        challenge = Challenge(
            f"{DAILY}-{day}", f"The challenge of {day.day} {day:%B %Y}", story,
            rules.amended(max_stake=2 + limit % 3), purse, purse + 12 + gain % 17, 3 + rounds % 3,
        )  # fmt: skip
        if challenge.rewards_skill:
            break
    return challenge


def on_offer(day: date) -> dict[str, Challenge]:
    """A day's challenges in the order to try them, by what is typed for each."""
    return {str(n): each for n, each in enumerate(CHALLENGES, start=1)} | {DAILY: daily(day)}


def find_challenge(name: str) -> Challenge:
    """A challenge by its name or its number, or a day's as in `daily-2026-12-25`."""
    known = {each.name: each for each in CHALLENGES}
    numbered = {str(number): each for number, each in enumerate(CHALLENGES, start=1)}
    if found := (known | numbered).get(name.strip().lower()):
        return found
    if day := day_of(name):
        return daily(day)
    hint = did_you_mean(name, [*known, DAILY])
    raise HazardError("unknown-challenge", f"there is no challenge {quote(name)}; {hint}")


def day_of(name: str) -> date | None:
    """The day that a daily challenge's name is for."""
    try:
        return date.fromisoformat(name.removeprefix(f"{DAILY}-"))
    except ValueError:
        return None
