"""Rules from the ways that people give them: a name, a TOML file, or `key=value`."""

import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path

from hazard.core.errors import FileError, HazardError, NotationError, RulesError
from hazard.core.rules import RANGES, RULE_SETS, SETTINGS, Rules, check_setting
from hazard.core.wording import quote
from hazard.records.files import numbered_lines, read_file
from hazard.records.money import parse_amount
from hazard.records.notation import tidy

RulesLike = Rules | str | PathLike[str]

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_MONEY_SETTINGS = ("box_fee", "max_stake")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?:,|$))")
_SPACED_KEYS = "|".join(key.replace("_", " ") for key in SETTINGS if "_" in key)
_SETTING = re.compile(rf"({_SPACED_KEYS}|[^ =]+)(?: ?= ?| )(.+)")


def load_rules(rules: RulesLike = "english", settings: Iterable[str] = ()) -> Rules:
    """A rule set by name or from a TOML file, amended by settings such as `box_fee=0`."""
    if isinstance(rules, str) and (rules.lower() in RULE_SETS or not _looks_like_file(rules)):
        rules = Rules.named(rules.lower())
    elif isinstance(rules, str | PathLike):
        rules = _read_house_rules(fspath(rules))
    elif not isinstance(rules, Rules):
        told = f"rules are a Rules, a rule set's name or a file, not {quote(rules)}"
        raise RulesError("unknown-rules", told)
    for setting in settings:
        rules = with_setting(rules, setting)
    return rules


def with_setting(rules: Rules, text: str) -> Rules:
    """Amend rules by `key=value` or `key value`."""
    found = _SETTING.fullmatch(tidy(text).lower())
    if found is None:
        raise RulesError(
            "bad-setting", f"give a setting and its value, as in box_fee=0, not {quote(text)}"
        )
    return with_value(rules, found[1], found[2])


def with_value(rules: Rules, key: str, value: object) -> Rules:
    """Amend one setting, whose value may be typed or in words."""
    key = re.sub("[- ]", "_", key.lower())
    check_setting(key)
    if isinstance(value, str):
        value = _from_words(key, tidy(value).lower().strip("\"'"))
    elif key == "mains" and isinstance(value, int):
        value = [value]
    return rules.amended(**{key: value})


def spell_value(value: object) -> str:
    """A setting's value as a record writes it."""
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def _from_words(key: str, words: str) -> object:
    """The value that words stand for, or else the words, which `Rules` will refuse by name."""
    if key == "mains":
        if words == "all":
            return Rules().mains
        parts = words.strip("[]").replace(",", " ").split()
        return [int(part) for part in parts] if all(map(_is_number, parts)) else words
    if key in _MONEY_SETTINGS:
        with suppress(NotationError):
            return parse_amount(words)
    if key in RANGES:
        digits = words.removesuffix("%") if key == "bank_cut" else _THOUSANDS.sub("", words)
        return int(digits) if _is_number(digits) else words
    return _TRUTHS.get(words, words) if key == "crabs_count" else words


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def _looks_like_file(text: str) -> bool:
    with suppress(OSError, ValueError):
        return any(mark in text for mark in "./\\") or Path(text).is_file()
    return False


def _read_house_rules(source: str) -> Rules:
    lines = [line.replace("\xa0", " ") for _, line in numbered_lines(read_file(source))]
    try:
        values = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        cause = f'this is not TOML: {error}; write lines such as base = "english" and box_fee = 0'
        raise FileError("bad-toml", cause, source) from error
    rules = Rules()
    for key in sorted(values, key=lambda key: key.lower() != "base"):
        try:
            if key.lower() == "base":
                name = values[key]
                rules = Rules.named(name.strip().lower() if isinstance(name, str) else name)
            else:
                rules = with_value(rules, key, values[key])
        except HazardError as error:
            at = (n for n, line in enumerate(lines, 1) if line.partition("=")[0].strip() == key)
            raise FileError(error.code, error.message, source, next(at, None)) from error
    return rules
