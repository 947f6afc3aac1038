"""Players' names: which are allowed, and when two are the same."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from hazard.core.errors import IllegalMoveError, NotationError
from hazard.core.wording import quote

LONGEST_NAME = 40
YOU = "You"

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These reorder the text that follows a name. Right-to-left scripts do not need them.
_DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Besides the format characters: fillers that are drawn as nothing, and selectors of a variant.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufffc\U0001d159\U000e0000-\U000e0fff]"
)
# The unseen characters that shape emoji, flags, and scripts such as Persian and Devanagari.
_SHAPING = re.compile(
    "[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]"
)
_FIRST_SHAPED_LETTER = "\u0600"  # Latin, Greek, Cyrillic and Hebrew come before it.
_SECOND_PERSON = {
    "has": "have",
    "is": "are",
    "passes": "pass",
    "does": "do",
    "reaches": "reach",
    "misses": "miss",
}


def clean_name(text: str) -> str:
    """Return a name with its spaces tidied, or refuse it."""
    if not isinstance(text, str):
        raise NotationError("bad-name", f"a name is text, not {quote(text)}")
    # A record's reader drops a byte-order mark, so a name that kept one would not replay.
    name = " ".join(text.replace("\ufeff", "").split())
    if not 1 <= len(unicodedata.normalize("NFC", name)) <= LONGEST_NAME:
        fault = f"must have 1 to {LONGEST_NAME} characters"
    elif any(is_control(char) for char in text):
        fault = "cannot hold a line break or a control character"
    elif ":" in name or "#" in name:
        fault = "cannot hold a colon or #"
    elif name.startswith("@"):
        fault = "cannot start with @"
    elif all(unicodedata.category(char) in ("Cf", "Zs") for char in name):
        fault = "must have a character that shows"
    else:
        return name
    raise NotationError("bad-name", f"a name {fault}: {quote(text)}")


def require_distinct(name: str, seated: Iterable[str]) -> None:
    """Refuse a newcomer's name that hides a character, or looks the same as a seated player's.

    Replay does not ask this, so a stored game keeps whatever names it has.
    """
    if unicodedata.category(name[0]).startswith("M") and not _is_unseen(name[0]):
        raise NotationError("bad-name", "a name cannot start with a mark that does not show alone")
    for before, char in pairwise(f" {name}"):
        is_plain = before == " " or (before.isalpha() and before < _FIRST_SHAPED_LETTER)
        if _is_unseen(char) and (is_plain or not _SHAPING.match(char)):
            told = f"a name cannot hold U+{ord(char):04X}, which does not show; type it afresh"
            raise NotationError("bad-name", told)
    for other in seated:
        if _look(other) == _look(name):
            raise name_taken(other)


def name_taken(seated: str) -> IllegalMoveError:
    """The refusal of a newcomer whose name is that of this player."""
    told = f"that name is taken: {with_verb(seated, 'is')} already at the table"
    return IllegalMoveError("name-taken", told)


def name_key(name: str) -> str:
    """What is left of a name without its case, spacing and Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def with_verb(name: str, verb: str) -> str:
    """A name with its verb, which must agree when the name is "You"."""
    if name == YOU:
        verb = _SECOND_PERSON.get(verb, verb.removesuffix("s"))
    return f"{name} {verb}"


def whom(name: str) -> str:
    """A name in the middle of a sentence."""
    return "you" if name == YOU else name


def is_control(char: str) -> bool:
    """Whether a character acts on the text around it, or is not text at all."""
    return unicodedata.category(char) in _CONTROL_CATEGORIES or char in _DIRECTION_CONTROLS


def _is_unseen(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or _UNSEEN.match(char) is not None


def _look(name: str) -> str:
    return name_key("".join(char for char in name if not _is_unseen(char)))
