"""Rules as the pages show them: described, and as choices in plain words."""

from collections.abc import Iterable, Mapping
from typing import Literal, NotRequired, TypedDict, cast

from hazard.core.odds import Odds
from hazard.core.payouts import FEE_EVERY
from hazard.core.rules import MAINS, RANGES, RULE_SETS, SETTINGS, Rules
from hazard.match.characters import CHARACTERS
from hazard.match.new_game import QUICK_RULES, QUICK_SETUP, USUAL_BOTS
from hazard.records import explain
from hazard.records.amounts import table_purse
from hazard.records.dice import NAMED_DICE
from hazard.records.settings import load_rules
from hazard.rooms.replies.encoding import sent_as

SettingValue = bool | int | str | tuple[int, ...]
Settings = Mapping[str, SettingValue]
SettingKind = Literal["choice", "number", "money", "flag", "mains"]


sent_as("Price", Odds, "against", "on", words=Odds.__str__)


class FirstThrow(TypedDict):
    """The totals that win and lose at once on a main."""

    main: int
    nicks: list[int]
    crabs: list[int]


class DescribedRules(TypedDict):
    """One set of rules, in words and in tables. `changes` is empty without house rules."""

    base: str
    title: str
    origin: str
    changes: str
    settings: Settings
    house_rules: Settings
    sections: dict[str, str]
    first_throws: list[FirstThrow]
    usual_purse: int


class Card(TypedDict):
    """The one-page card of some rules: a document's title, and the HTML of its content."""

    title: str
    html: str


class Option(TypedDict):
    """A value that a setting may have."""

    value: SettingValue
    label: str


class Setting(TypedDict):
    """A setting as a form's field. It matters only when others have the values in `needs`."""

    key: str
    label: str
    kind: SettingKind
    needs: dict[str, list[str]]
    options: NotRequired[list[Option]]
    least: NotRequired[int]
    greatest: NotRequired[int]


class RuleSet(TypedDict):
    """One of the historical rule sets."""

    origin: str
    settings: Settings


class QuickGame(TypedDict):
    """The body that "Play now" posts to open its table, and how many `bots` it seats."""

    rules: str
    set: Settings
    purse: int | None
    target: int | None
    rounds: int | None
    rebuy: bool
    rising_stake: int | None
    always_in: bool
    turn_timer: int
    bots: int


class Choices(TypedDict):
    """Everything that someone opening a table, or asking the odds, can choose."""

    rule_sets: dict[str, RuleSet]
    quick: QuickGame
    characters: dict[str, str]
    dice: dict[str, tuple[int, ...]]
    settings: list[Setting]


_LABELS = {
    "main": "The main is",
    "mains": "Mains allowed",
    "missed_main": "A throw that is no main",
    "nicks": "A first throw wins on",
    "stakes": "Bets are",
    "split": "A lost pot is split",
    "odds": "Raising on a chance",
    "bank_cut": "The bank's cut of a raise, per cent",
    "outs_to_pass": "Losses running before the box passes",
    "crabs_count": "A loss before there is a chance",
    "box_fee": f"Fee for every {FEE_EVERY} wins running",
    "dice_calls": "Throws that each player may void in a round",
    "max_stake": "Largest stake (0 for no limit)",
    "money": "Money is shown as",
}
_OPTIONS: dict[str, dict[SettingValue, str]] = {
    "main": {"called": "called by the caster", "thrown": "thrown with the dice"},
    "mains": {main: str(main) for main in MAINS},
    "missed_main": {"rethrow": "is thrown again", "out": "loses the round"},
    "nicks": {"all": "the main, or its 11 or 12", "direct": "the main alone"},
    "stakes": {"pot": "put in one pot", "cover": "covered by players", "bank": "against a bank"},
    "split": {"even": "evenly", "proportional": "by what each put in"},
    "odds": {
        "none": "is not allowed",
        "fair": "is at fair odds",
        "gazette": "is at the Gazette's upside-down odds",
    },
    "crabs_count": {True: "counts towards passing the box", False: "does not count"},
    "money": {"chips": "chips", "sterling": "pounds and shillings"},
}
_KINDS: dict[str, SettingKind] = {
    "mains": "mains",
    "crabs_count": "flag",
    "box_fee": "money",
    "max_stake": "money",
}


def named_rules(name: str, settings: Iterable[str]) -> Rules:
    """Rules by name only, so that a visitor cannot point a server at a file."""
    return load_rules(Rules.named(name), settings)


def described(rules: Rules) -> DescribedRules:
    """Describe a set of rules."""
    return {
        "base": rules.base,
        "title": explain.title(rules),
        "origin": explain.origin(rules),
        "changes": explain.changes(rules),
        "settings": cast(Settings, rules.settings),
        "house_rules": cast(Settings, rules.house_rules),
        "sections": explain.sections(rules),
        "first_throws": [
            {"main": main, "nicks": nicks, "crabs": crabs}
            for main, nicks, crabs in explain.first_throws(rules)
        ],
        "usual_purse": table_purse(rules),
    }


def choices() -> Choices:
    """List the choices."""
    return {
        "rule_sets": {
            name: {"origin": explain.origin(rules), "settings": cast(Settings, rules.settings)}
            for name, rules in RULE_SETS.items()
        },
        "quick": {
            "rules": QUICK_RULES.base,
            "set": cast(Settings, QUICK_RULES.house_rules),
            "purse": QUICK_SETUP.buy_in,
            "target": QUICK_SETUP.target,
            "rounds": QUICK_SETUP.rounds,
            "rebuy": QUICK_SETUP.rebuy,
            "rising_stake": QUICK_SETUP.rising_stake,
            "always_in": QUICK_SETUP.always_in,
            "turn_timer": 0,
            "bots": USUAL_BOTS,
        },
        "characters": {name: character.manner for name, character in CHARACTERS.items()},
        "dice": NAMED_DICE,
        "settings": [_setting(key) for key in SETTINGS],
    }


def _setting(key: str) -> Setting:
    kind = _KINDS.get(key, "number" if key in RANGES else "choice")
    needs = explain.NEEDS.get(key, {})
    field: Setting = {"key": key, "label": _LABELS[key], "kind": kind, "needs": needs}
    if key in RANGES:
        return {**field, "least": RANGES[key][0], "greatest": RANGES[key][1]}
    return {**field, "options": [{"value": v, "label": text} for v, text in _OPTIONS[key].items()]}
