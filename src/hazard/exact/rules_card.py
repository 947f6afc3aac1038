"""The one-page card for a real table, as the HTML that `pages/card/card.css` styles."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from html import escape

from hazard.core import moves
from hazard.core.dice import FAIR, TOTALS
from hazard.core.engine import apply
from hazard.core.odds import price, true_odds
from hazard.core.round import Position, chances_to, throwing_from
from hazard.core.rules import LARGEST_AMOUNT, Rules
from hazard.core.table import Table
from hazard.exact.bet_values import best_main
from hazard.exact.odds import round_odds
from hazard.records import explain
from hazard.records.calls import calls

_PLAYERS = ("Ann", "Bob", "Cat")
_WIN, _LOSE = '<td class="win">win</td>', '<td class="lose">lose</td>'
_CHANCE = '<td><span aria-hidden="true">·</span><span class="visually-hidden">chance</span></td>'


def card_title(rules: Rules) -> str:
    """The title of the card's document."""
    return f"Hazard: {explain.title(rules)}"


def card_html(rules: Rules) -> str:
    """The card's content. It has no script, and fetches nothing."""
    sections = {"Setting up": _setting_up(rules), **explain.sections(rules)}
    sections["Side bets"] += _opening_odds(rules)
    lines = "".join(f"<li>{escape(call)}</li>" for call in worked_round(rules))
    return "\n".join(
        [
            f'<header><h1>Hazard <span id="title">{escape(explain.title(rules))}</span></h1>',
            f'<p id="origin">{escape(explain.origin(rules))}</p>',
            f'<p id="changes">{escape(explain.changes(rules))}</p></header>',
            '<div id="sections">',
            *(
                f"<section><h2>{escape(heading)}</h2><p>{escape(words)}</p></section>"
                for heading, words in sections.items()
            ),
            f"<section><h2>A round, as an example</h2><ul>{lines}</ul></section></div>",
            _nicks_and_crabs(rules),
            _odds_on_a_chance(rules),
            _odds_on_a_throw(),
        ]
    )


def worked_round(rules: Rules) -> Iterator[str]:
    """The groom-porter's calls for one round, as the engine plays it."""
    table = Table(rules)
    for name in _PLAYERS:
        table = apply(table, moves.Sit(name, _purse(rules))).table
    for move in _example_moves(rules):
        step = apply(table, move)
        table = step.table
        yield from calls(step.events, rules)


def _example_moves(rules: Rules) -> Iterator[moves.Move]:
    """A raise that wins or, where there are none, a stake that is lost and shared out."""
    caster, *faders = _PLAYERS
    main, has_raises = best_main(rules), rules.odds != "none"
    chance = 4 if main == 5 else 5
    stake = min(10 if has_raises else len(faders), rules.table_limit)
    yield moves.Stake(caster, stake)
    if rules.stakes != "bank":
        yield from (moves.Cover(name, max(1, stake // len(faders))) for name in faders[:stake])
    if rules.main == "thrown":
        yield _throw(main)
    elif throwing_from(rules, Position()) is None:
        yield moves.CallMain(caster, main)
    yield _throw(chance)
    if has_raises:
        yield moves.Raise(caster, 2 * price(rules, Position(main, chance)).on)
        if rules.stakes != "bank":
            yield moves.Cover(faders[0])
    yield _throw(11)
    yield _throw(chance if has_raises else main)


def _throw(total: int) -> moves.Throw:
    return moves.Throw(_PLAYERS[0], (total // 2, total - total // 2))


def _purse(rules: Rules) -> int:
    """Few enough coins to count out, yet enough for raises in lots, and for any fee."""
    return min(max(24 if rules.odds == "none" else 60, 20 * rules.box_fee), LARGEST_AMOUNT)


def _setting_up(rules: Rules) -> str:
    stake = " A good stake is one chip for each fader." * (rules.stakes == "pot")
    bank = " One person keeps the bank, and does not cast." * (rules.stakes == "bank")
    return (
        f"Take two dice, and {_purse(rules):,} coins a head for chips.{bank} Everyone throws, and"
        f" the highest casts first.{stake} Stop at an agreed hour, or when the box has gone round"
        f" {'three times' if rules.outs_to_pass == 1 else 'once'}: the richest wins."
    )


def _opening_odds(rules: Rules) -> str:
    wins = round(100 * round_odds(rules).win)
    return f" As a round begins, fair odds are about {100 - wins} to {wins} against the caster."


def _nicks_and_crabs(rules: Rules) -> str:
    rows = {
        main: [_WIN if n in nicks else _LOSE if n in crabs else _CHANCE for n in TOTALS]
        for main, nicks, crabs in explain.first_throws(rules)
    }
    caption = "Once the main is set, the next throw wins, loses, or (·) becomes the chance"
    return _table(caption, ["Main", *TOTALS], rows.items())


def _odds_on_a_chance(rules: Rules) -> str:
    chances = {main: chances_to(rules, main) for main in rules.mains}
    columns = sorted(set[int]().union(*chances.values()))

    def cell(main: int, chance: int) -> str:
        odds = true_odds(Position(main, chance))
        return _odds(Fraction(odds.against, odds.on)) if chance in chances[main] else "<td></td>"

    cut = f" (less {rules.bank_cut}%)" if rules.stakes == "bank" and rules.bank_cut else ""
    raises = {"none": "", "fair": f" and raises{cut}", "gazette": f"; reversed for raises{cut}"}
    caption = f"Fair odds against the caster on each chance, for side bets{raises[rules.odds]}"
    rows = ((main, [cell(main, chance) for chance in columns]) for main in rules.mains)
    return _table(caption, ["Main", *columns], rows)


def _odds_on_a_throw() -> str:
    alike: dict[Fraction, list[str]] = {}
    for total in TOTALS:
        alike.setdefault(1 / FAIR.probability(total) - 1, []).append(str(total))
    caption = "Fair odds against any one total on the next throw, for side bets"
    heads = ["Total", *map(", ".join, alike.values())]
    return _table(caption, heads, [("Odds", [_odds(against) for against in alike])])


def _odds(against: Fraction) -> str:
    words = "evens" if against == 1 else f"{against.numerator} to {against.denominator}"
    return f"<td>{words}</td>"


def _table(caption: str, heads: Sequence[object], rows: Iterable[tuple[object, list[str]]]) -> str:
    head = "".join(f'<th scope="col">{each}</th>' for each in heads)
    body = "\n".join(
        f'<tr><th scope="row">{name}</th>{"".join(cells)}</tr>' for name, cells in rows
    )
    return (
        f"<table><caption>{escape(caption)}</caption>\n"
        f"<thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody></table>"
    )
