"""Secrets. The server keeps only a token's key, from which the token cannot be found."""

import secrets
from hashlib import sha256


def new_table_id() -> str:
    """Sixteen bytes that cannot be guessed, in hex."""
    return secrets.token_hex(16)


def new_token() -> str:
    """A secret that stands for a seat or a host."""
    return secrets.token_urlsafe(24)


def token_from(*secret: str) -> str:
    """A token that the same secret always gives, so that a lost reply can be given again."""
    return key_of("token", *secret)


def key_of(*secret: object) -> str:
    """The hash by which a token, or one token's move, is known."""
    return sha256("\0".join(map(str, secret)).encode(errors="surrogatepass")).hexdigest()
