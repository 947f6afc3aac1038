"""Rules as the pages show them: described, and as choices in plain words."""

from typing import Any

from hazard.bots.characters import CHARACTERS
from hazard.core.odds import price
from hazard.core.payouts import FEE_EVERY
from hazard.core.round import Position, chances_to
from hazard.core.rules import MAINS, RANGES, RULE_SETS, SETTINGS, Rules
from hazard.live.new_game import QUICK_BOTS, QUICK_RULES
from hazard.play.legal import usual_purse
from hazard.text import explain
from hazard.text.dice import NAMED_DICE

Json = dict[str, Any]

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
    "box_fee": f"Fee for every {FEE_EVERY} wins running, in chips",
    "dice_calls": "Throws that each player may void in a round",
    "max_stake": "Largest stake, in chips (0 for no limit)",
    "money": "Money is shown as",
}
_OPTIONS: dict[str, dict[object, str]] = {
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
_KINDS = {"mains": "mains", "crabs_count": "flag"} | dict.fromkeys(RANGES, "number")
_NEEDS = {
    "missed_main": {"main": ["thrown"]},
    "split": {"stakes": ["pot"]},
    "bank_cut": {"stakes": ["bank"], "odds": ["fair", "gazette"]},
}


def described(rules: Rules) -> Json:
    """One set of rules, in words and in tables."""
    positions = [Position(main, c) for main in rules.mains for c in chances_to(rules, main)]
    return {
        "base": rules.base,
        "title": explain.title(rules),
        "origin": explain.ORIGINS[rules.base],
        "settings": rules.settings,
        "house_rules": rules.house_rules,
        "sections": explain.sections(rules),
        "first_throws": [
            {"main": main, "nicks": nicks, "crabs": crabs}
            for main, nicks, crabs in explain.first_throws(rules)
        ],
        "prices": [
            {"main": position.main, "chance": position.chance, **priced(rules, position)}
            for position in positions
            if rules.odds != "none"
        ],
        "usual_purse": usual_purse(rules),
    }


def priced(rules: Rules, position: Position) -> Json:
    """The odds at which a raise is matched."""
    odds = price(rules, position)
    return {"against": odds.against, "on": odds.on, "words": str(odds)}


def choices() -> Json:
    """Everything that someone opening a table, or asking the odds, can choose."""
    return {
        "rule_sets": {
            name: {"origin": explain.ORIGINS[name], "settings": rules.settings}
            for name, rules in RULE_SETS.items()
        },
        "quick": {"rules": QUICK_RULES.base, "set": QUICK_RULES.house_rules, "bots": QUICK_BOTS},
        "characters": {name: character.manner for name, character in CHARACTERS.items()},
        "dice": NAMED_DICE,
        "settings": [_setting(key) for key in SETTINGS],
    }


def _setting(key: str) -> Json:
    if key in RANGES:
        values: Json = dict(zip(("least", "greatest"), RANGES[key], strict=True))
    else:
        values = {"options": [{"value": v, "label": label} for v, label in _OPTIONS[key].items()]}
    kind = _KINDS.get(key, "choice")
    return {"key": key, "label": _LABELS[key], "kind": kind, "needs": _NEEDS.get(key, {}), **values}
