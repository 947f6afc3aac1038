"""Rule sets as data. No other module knows one rule set from another by name."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

from hazard.core.errors import RulesError
from hazard.core.wording import did_you_mean, listed, quote

MAINS = (5, 6, 7, 8, 9)
SEATS = 12
LARGEST_AMOUNT = 10**12

_NAMES = ("tavern", "gamester", "english", "french")


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Every setting of a game. `base` only says which rule set the house rules depart from."""

    base: str = "english"
    main: Literal["called", "thrown"] = "called"
    mains: tuple[int, ...] = MAINS
    missed_main: Literal["rethrow", "out"] = "rethrow"
    nicks: Literal["all", "direct"] = "all"
    stakes: Literal["pot", "cover", "bank"] = "cover"
    split: Literal["even", "proportional"] = "even"
    odds: Literal["none", "fair", "gazette"] = "fair"
    bank_cut: int = 0
    outs_to_pass: int = 3
    crabs_count: bool = True
    box_fee: int = 5
    dice_calls: int = 1
    max_stake: int = 0
    money: Literal["chips", "sterling"] = "sterling"

    def __post_init__(self) -> None:
        _check_name(self.base)
        for key in SETTINGS:
            _check_value(key, getattr(self, key))
        object.__setattr__(self, "mains", tuple(sorted(set(self.mains))))

    @staticmethod
    def named(name: str, /, **settings: object) -> "Rules":
        """One of the four rule sets, with any house rules."""
        _check_name(name)
        return RULE_SETS[name].amended(**settings)

    def amended(self, /, **settings: object) -> "Rules":
        """These rules with some settings changed."""
        for key in settings:
            check_setting(key)
        changes: dict[str, Any] = settings
        return replace(self, **changes)

    @property
    def table_limit(self) -> int:
        """The most that can be staked in one move."""
        return self.max_stake or LARGEST_AMOUNT

    @property
    def settings(self) -> dict[str, object]:
        """Every setting by name."""
        return {key: getattr(self, key) for key in SETTINGS}

    @property
    def house_rules(self) -> dict[str, object]:
        """The settings that differ from the base rule set's."""
        standard = RULE_SETS[self.base].settings
        return {key: value for key, value in self.settings.items() if value != standard[key]}


SETTINGS = tuple(field.name for field in fields(Rules) if field.name != "base")
CHOICES: Mapping[str, tuple[str, ...]] = {
    field.name: get_args(field.type)
    for field in fields(Rules)
    if field.name != "mains" and get_args(field.type)
}
RANGES: Mapping[str, tuple[int, int]] = {
    "bank_cut": (0, 99),
    "outs_to_pass": (1, LARGEST_AMOUNT),
    "box_fee": (0, LARGEST_AMOUNT),
    "dice_calls": (0, LARGEST_AMOUNT),
    "max_stake": (0, LARGEST_AMOUNT),
}


def check_setting(key: str) -> None:
    """Refuse a name that no setting has."""
    if key not in SETTINGS:
        raise RulesError(
            "unknown-setting", f"there is no setting {quote(key)}; {did_you_mean(key, SETTINGS)}"
        )


def _check_name(name: object) -> None:
    if name not in _NAMES:
        hint = did_you_mean(name if isinstance(name, str) else "", _NAMES)
        raise RulesError("unknown-rules", f"there is no rule set {quote(name)}; {hint}")


def _check_value(key: str, value: object) -> None:
    if key in CHOICES:
        allowed, wanted = value in CHOICES[key], listed(CHOICES[key])
    elif key in RANGES:
        least, greatest = RANGES[key]
        allowed = type(value) is int and least <= value <= greatest
        wanted = f"a whole number from {least} to {greatest:,}"
    elif key == "mains":
        mains = value if isinstance(value, list | tuple) else ()
        allowed = bool(mains) and all(type(main) is int and main in MAINS for main in mains)
        wanted = f"one or more of {listed(MAINS, 'and')}"
    else:
        allowed, wanted = isinstance(value, bool), "true or false"
    if not allowed:
        raise RulesError("bad-setting", f"{key} must be {wanted}, not {quote(value)}")


_EARLY = Rules(main="thrown", odds="none", outs_to_pass=1, box_fee=0, dice_calls=0, money="chips")

RULE_SETS: Mapping[str, Rules] = {
    "tavern": replace(_EARLY, base="tavern", stakes="pot"),
    "gamester": replace(_EARLY, base="gamester"),
    "english": Rules(),
    "french": Rules(
        base="french",
        nicks="direct",
        stakes="bank",
        bank_cut=15,
        box_fee=0,
        dice_calls=0,
        money="chips",
    ),
}
