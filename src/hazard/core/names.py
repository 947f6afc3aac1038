"""Players' names: which are allowed, and when two are the same."""

import unicodedata

from hazard.core.errors import NotationError
from hazard.core.wording import quote

LONGEST_NAME = 40
YOU = "You"

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These reorder the text that follows a name. Right-to-left scripts do not need them.
_DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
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


def name_key(name: str) -> str:
    """What is left of a name without its case, spacing and Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def does(name: str, verb: str) -> str:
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
