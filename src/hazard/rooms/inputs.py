"""Bounds on what a request may hold. The server enforces them; the app trusts its own pages."""

from typing import Annotated

from hazard.core.rules import LARGEST_AMOUNT


class Valid:
    """Annotates a parameter with keywords for Pydantic's `Field`, which rooms cannot import."""

    def __init__(self, **keywords: object) -> None:
        self.keywords = keywords


Amount = Annotated[int, Valid(ge=1, le=LARGEST_AMOUNT)]
Seconds = Annotated[int, Valid(ge=0, le=3600, description="The caster's time; 0 is no timer.")]
Secret = Annotated[
    str, Valid(min_length=16, max_length=200, description="Random, and told to nobody else.")
]
