"""Amounts to and from words. A chip is a shilling, and there are twenty to the pound."""

import re

from hazard.core.errors import HazardError, NotationError, WithAmounts
from hazard.core.rules import Rules
from hazard.core.wording import quote

CHIPS_IN_A_POUND = 20
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+"
# L stands for the pound sign on consoles that lack one, as it does in the old books.
_AMOUNT = re.compile(
    rf"(?P<chips>{_NUMBER})(?: ?chips?)?"
    rf"|(?:[£l] ?(?P<pounds>{_NUMBER}))?(?: ?(?<![0-9])(?P<shillings>{_NUMBER}) ?s\.?)?",
    re.IGNORECASE,
)
# A sum in a move, if it is given with no unit. Mains, faces and offers' numbers are not sums.
_PLAIN_SUM = re.compile(rf"\b(sit|buy|stake|cover|fade|raise|offer|to) ({_NUMBER})(?= to | on |$)")
_SPACE_IN_A_SUM = re.compile(rf"(£(?:{_NUMBER})) (?=[0-9]+s\b)")


def parse_amount(text: str) -> int:
    """Read 25, 1,000, £10, £1 5s or 25s as chips. The caller checks the range."""
    found = _AMOUNT.fullmatch(text)
    if not text or found is None:
        raise NotationError(
            "bad-amount", f"{quote(text)} is not an amount; give whole chips, as in 25 or £1 5s"
        )
    chips, pounds, shillings = (int((part or "0").replace(",", "")) for part in found.groups())
    return chips + pounds * CHIPS_IN_A_POUND + shillings


def show_amount(amount: int, rules: Rules) -> str:
    """An amount in the table's money."""
    if amount < 0:
        return "-" + show_amount(-amount, rules)
    if rules.money == "chips":
        return f"{amount:,}"
    pounds, shillings = divmod(amount, CHIPS_IN_A_POUND)
    if pounds and shillings:
        return f"£{pounds:,} {shillings}s"
    return f"{shillings}s" if shillings else f"£{pounds:,}"


def show_gain(amount: int, rules: Rules) -> str:
    """A gain or a loss, with its sign."""
    return ("+" if amount > 0 else "") + show_amount(amount, rules)


def unbroken(words: str) -> str:
    """Words for a page, in which no line can break after a sum's sign or its pounds."""
    signed = words.replace("+£", "+\N{WORD JOINER}£").replace("-£", "-\N{WORD JOINER}£")
    return _SPACE_IN_A_SUM.sub("\\1\N{NO-BREAK SPACE}", signed)


def show_move(words: str, rules: Rules) -> str:
    """A move's words with its sums in the table's money. Typed back, they are the same move."""
    if rules.money == "chips":
        return words
    return _PLAIN_SUM.sub(lambda m: f"{m[1]} {show_amount(parse_amount(m[2]), rules)}", words)


def show_refusal(error: HazardError, rules: Rules) -> str:
    """An error's message, with any amounts in the table's money."""
    parts = error.message.parts if isinstance(error.message, WithAmounts) else (error.message,)
    return "".join(part if isinstance(part, str) else show_amount(part, rules) for part in parts)
