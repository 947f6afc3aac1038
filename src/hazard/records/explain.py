"""A rule set in plain words, made from its settings."""

from hazard.core.dice import FAIR, Dice
from hazard.core.payouts import FEE_EVERY
from hazard.core.round import Position, deciding_totals
from hazard.core.rules import Rules
from hazard.core.wording import listed
from hazard.records.dice import spell_dice
from hazard.records.figures import counted
from hazard.records.money import show_amount
from hazard.records.settings import spell_value

# Where each rule set comes from, and what marks it out.
_ORIGINS = {
    "tavern": ("the medieval game", "a thrown main, and one pot"),
    "gamester": ("The Compleat Gamester", "a thrown main, and stakes covered evenly"),
    "english": ("the Pall Mall Gazette of 1869", "a called main, and raises at fair odds"),
    "french": ("the Pall Mall Gazette of 1869", "all play against a bank, at short odds"),
}
_MISSES = {"rethrow": "is thrown again", "out": "loses the round"}
_SPLITS = {"even": "evenly", "proportional": "in proportion to what each put in"}
# These settings are idle unless others have one of these values.
NEEDS = {
    "missed_main": {"main": ["thrown"]},
    "split": {"stakes": ["pot"]},
    "bank_cut": {"stakes": ["bank"], "odds": ["fair", "gazette"]},
}


def origin(rules: Rules) -> str:
    """Where the rules come from, with a summary unless house rules might belie it."""
    source, summary = _ORIGINS[rules.base]
    return f"Adapted from {source}." if changes(rules) else f"From {source}: {summary}."


def changes(rules: Rules) -> str:
    """The house rules in a sentence, or nothing if there are none. Idle settings are left out."""
    clauses = [
        _setting_words(rules)[key]
        for key in rules.house_rules
        if all(getattr(rules, other) in values for other, values in NEEDS.get(key, {}).items())
    ]
    return f"House rule{'s' * (len(clauses) > 1)}: {'; '.join(clauses)}." if clauses else ""


def title(rules: Rules) -> str:
    """The name of a rule set, and whether it has been altered."""
    return f"{rules.base.capitalize()} rules" + (", with house rules" if rules.house_rules else "")


def house_rules(rules: Rules) -> list[str]:
    """Each departure from the base rule set, as `key = value`."""
    return [f"{key} = {spell_value(value)}" for key, value in rules.house_rules.items()]


def conditions(rules: Rules, dice: Dice) -> str:
    """The rules and dice that an answer is for."""
    house = ", ".join(house_rules(rules))
    return f"{rules.base.capitalize()} rules{f' ({house})' if house else ''}, {dice_words(dice)}"


def sum_words(amount: int, rules: Rules) -> str:
    """A sum of money with its unit."""
    return counted(amount, "chip") if rules.money == "chips" else show_amount(amount, rules)


def fee_words(rules: Rules, as_at_table: bool = False) -> str | None:
    """The box fee and when it is paid, in a phrase, or None if there is no fee."""
    if not rules.box_fee:
        return None
    chips = f"{rules.box_fee:,} chip{'s' * (rules.box_fee != 1)}"
    fee = show_amount(rules.box_fee, rules) if as_at_table and rules.money != "chips" else chips
    return f"a box fee of {fee} for every {FEE_EVERY} wins running"


def conditions_and_fee(rules: Rules, dice: Dice, as_at_table: bool = False) -> str:
    """The head of figures that count any box fee: in chips for a study, or in a table's money."""
    fee = fee_words(rules, as_at_table)
    return conditions(rules, dice) + (f", with {fee}" if fee else "")


def dice_words(dice: Dice) -> str:
    """Dice in a phrase."""
    return "fair dice" if dice == FAIR else f"dice {spell_dice(dice)}"


def first_throws(rules: Rules) -> list[tuple[int, list[int], list[int]]]:
    """Each main, with the totals that nick it and those that are crabs."""
    return [(main, *deciding_totals(rules, Position(main))) for main in rules.mains]


def sections(rules: Rules) -> dict[str, str]:
    """The rules under short headings, in the order of a round. Idle settings are left out."""
    return {
        "Betting": _betting(rules),
        "The main": _main(rules),
        "Nicks and crabs": _first_throw(rules),
        "The chance": (
            "Now only two totals matter. The caster throws until the chance comes again,"
            " which wins, or the main comes, which loses."
        ),
        "Raising": _raising(rules),
        "Side bets": (
            "Faders may bet among themselves, on any terms, that the caster wins or loses, or on"
            " the next throw. An offer that nobody takes goes back at the next throw."
        ),
        "Void throws": _void_throws(rules),
        "The box": box_words(rules),
    }


def _setting_words(rules: Rules) -> dict[str, str]:
    fee, limit = (sum_words(amount, rules) for amount in (rules.box_fee, rules.max_stake))
    return {
        "main": f"the main is {rules.main}",
        "mains": f"the main {'must be' if rules.mains[1:] else 'is always'} {listed(rules.mains)}",
        "missed_main": f"a throw that is no main {_MISSES[rules.missed_main]}",
        "nicks": _other_nicks(rules) or "only the main itself is a nick",
        "stakes": {
            "pot": "bets go into one pot",
            "cover": "the faders cover the stake at even money",
            "bank": "all play against a bank",
        }[rules.stakes],
        "split": f"a lost pot is split {_SPLITS[rules.split]}",
        "odds": {
            "none": "there are no raises",
            "fair": "raises are at the true odds",
            "gazette": "raises are at the Gazette's upside-down odds",
        }[rules.odds],
        "bank_cut": f"the bank keeps {f'{rules.bank_cut}%' if rules.bank_cut else 'none'}"
        " of a raise's winnings",
        "outs_to_pass": f"the box passes after {_losses(rules)}",
        "crabs_count": "a loss before there is a chance"
        f" {'counts' if rules.crabs_count else 'does not count'} towards passing the box",
        "box_fee": f"the box fee is {fee}" if rules.box_fee else "there is no box fee",
        "dice_calls": f"each player may call dice {_times(rules)} a round"
        if rules.dice_calls
        else "nobody may call dice",
        "max_stake": f"no stake may be over {limit}" if rules.max_stake else "stakes have no limit",
        "money": f"money is in {'chips' if rules.money == 'chips' else 'pounds and shillings'}",
    }


def _other_nicks(rules: Rules) -> str:
    nicked: dict[int, list[int]] = {}
    for main, nicks, _ in first_throws(rules):
        for total in set(nicks) - {main}:
            nicked.setdefault(total, []).append(main)
    return ", and ".join(f"{n} nicks a main of {listed(nicked[n])}" for n in sorted(nicked))


def _losses(rules: Rules) -> str:
    return "one loss" if rules.outs_to_pass == 1 else f"{rules.outs_to_pass:,} losses running"


def _times(rules: Rules) -> str:
    return "once" if rules.dice_calls == 1 else f"{rules.dice_calls:,} times"


def _betting(rules: Rules) -> str:
    text = "The caster holds the dice box; everyone else is a fader. "
    text += {
        "pot": "The caster stakes, and faders put in against him. If he wins he takes the whole"
        f" pot; if he loses, the faders who put in split it {_SPLITS[rules.split]}.",
        "cover": "The caster stakes, and faders cover the stake between them at even money."
        " Whatever is not covered goes back.",
        "bank": "The caster stakes, and anyone else may stake on him too. The bank covers every"
        " stake at even money.",
    }[rules.stakes]
    if rules.max_stake:
        text += f" No stake may be over {sum_words(rules.max_stake, rules)}."
    if rules.money == "sterling":
        text += " A chip is a shilling (1s), and 20 make a pound (£1)."
    return text


def _main(rules: Rules) -> str:
    mains = listed(rules.mains)
    if rules.main == "thrown":
        miss = _MISSES[rules.missed_main]
        return f"The caster throws two dice for a main of {mains}. Any other total {miss}."
    if len(rules.mains) == 1:
        return f"The main is always {mains}."
    return f"The caster calls a main of {mains}, which closes the betting."


def _first_throw(rules: Rules) -> str:
    alike: dict[tuple[str, str], list[int]] = {}
    for main, nicks, crabs in first_throws(rules):
        wins = listed(["the main", *(total for total in nicks if total != main)])
        alike.setdefault((wins, listed(crabs)), []).append(main)
    cases = " ".join(
        f"On a main of {listed(mains)}, {wins} wins and {losses} loses."
        for (wins, losses), mains in alike.items()
    )
    return (
        f"The next throw of the two dice may win at once (a nick) or lose at once (crabs). {cases}"
        " Any other total becomes the caster's chance."
    )


def _raising(rules: Rules) -> str:
    if rules.odds == "none":
        return "There are no raises."
    if rules.stakes == "bank":
        cut = f", less {rules.bank_cut}%" if rules.bank_cut else ""
        text = (
            "While the chance stands, anyone with a stake may raise. The bank pays a raise at the"
            f" odds of the main against the chance{cut}, rounded down."
        )
    else:
        text = (
            "While the chance stands, the caster may raise at the odds of the main against the"
            " chance. Faders cover a raise in whole lots: at 3 to 2, a lot is 3 chips of theirs to"
            " 2 of his. What is not covered goes back."
        )
    if rules.odds == "gazette":
        text += (
            " Warning: the odds are upside down, as the Gazette printed them, so a raise favours"
            " one side: whichever is the more likely to win."
        )
    return text


def _void_throws(rules: Rules) -> str:
    text = "A die on the floor, or one that strikes anything but money, is no throw."
    if rules.dice_calls:
        times = _times(rules)
        text += f" Each player may also void a throw in the air by calling dice, {times} a round."
    return text


def box_words(rules: Rules, may_pass: bool = True) -> str:
    """When the box changes hands, and what it costs to keep."""
    otherwise = f"when the caster {'passes or ' * may_pass}has no chips"
    text = f"The box passes to the left after {_losses(rules)}, or {otherwise}."
    if not rules.crabs_count:
        text += " A loss before there is a chance does not count towards that."
    if rules.box_fee:
        text += (
            f" For every {FEE_EVERY} wins running the caster pays the house a box fee of"
            f" {sum_words(rules.box_fee, rules)}, but never more than that round won him."
        )
    return text
