"""The best score at each challenge, kept in the data folder."""

import json
from contextlib import suppress
from typing import NamedTuple

from hazard.cli.terminal.data_folder import data_folder
from hazard.cli.terminal.durable import replace_file
from hazard.match.challenges import Challenge


class Best(NamedTuple):
    """Any score without a hint is better than any with one."""

    unaided: bool
    score: int

    def __str__(self) -> str:
        return f"{self.score}" + ("" if self.unaided else ", hinted")


def best_scores() -> dict[str, Best]:
    """The best so far, by challenge. A missing or damaged file holds none."""
    try:
        saved = json.loads((data_folder() / "scores.json").read_bytes())
        return {name: Best(not each["hinted"], int(each["score"])) for name, each in saved.items()}
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return {}


def next_challenge(offered: dict[str, Challenge], played: str | None = None) -> str | None:
    """The key of the first that has no score, if any. One just `played` is passed over."""
    done = {*best_scores(), played}
    return next((key for key, each in offered.items() if each.name not in done), None)


def keep_score(name: str, result: Best) -> Best:
    """Note a result, and give the best so far."""
    scores = best_scores()
    scores[name] = max(result, scores.get(name, result))
    saved = {key: {"score": each.score, "hinted": not each.unaided} for key, each in scores.items()}
    with suppress(OSError):  # The game itself is saved, and can be reviewed again.
        replace_file(data_folder() / "scores.json", json.dumps(saved).encode())
    return scores[name]
