"""The names, keywords, flags and routes that the docs of release 76dc752 show are still there.

Take one away only with an upgrade step in the changelog.
"""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
import typer

import hazard
from hazard.cli.commands import app
from tests.web.serving import Server

# The members of each module or class.
NAMES = {
    "hazard": """load_dice Dice DiceError FileError Game HazardError IllegalMoveError LegalMove
        NotationError Position Reason Rules RulesError StrategyError events moves players""",
    "hazard.Game": """awaited bets caster dice events house moves offers on_table outs over plot
        position purses rounds rules uncovered wins call legal_moves play record sensible_move
        sit_out undo""",
    "hazard.Bet": "player kind amount to_win",
    "hazard.SideBet": "number offer taker",
    "hazard.LegalMove": "move verb argument least greatest step suggested",
    "hazard.Rules": "base settings house_rules named amended",
    "hazard.Reason": "NICK CHANCE CRABS MAIN MISSED_MAIN",
    "hazard.Reason.NICK": "won",
    "hazard.players": "Player cautious shrewd plunger captious",
    "hazard.moves": "Move",
    "hazard.events": "Event",
    "hazard.events.Left": "player amount net",
    "hazard.events.Covered": "player amount of",
    "hazard.events.Returned": "player amount cause",
    "hazard.events.MainCalled": "player main",
    "hazard.events.Thrown": "player faces total manner position result",
    "hazard.events.ThrowVoided": "player fault",
    "hazard.events.DiceCalled": "player",
    "hazard.events.Offered": "number offer",
    "hazard.events.Taken": "player number offer",
    "hazard.events.SideBetWon": "number winner loser amount",
    "hazard.events.RoundEnded": "caster main chance total reason won gains fee purses run",
    "hazard.events.BoxPassed": "player to cause",
    **{f"hazard.events.{e}": "player amount" for e in ("Sat", "Bought", "Staked", "Raised")},
    "hazard.events.FeePaid": "player amount",
    "hazard.exact.RoundOdds": "win edge throws best mains card plot",
    "hazard.exact.MainOdds": "win edge throws chances",
    "hazard.exact.CardEntry": "main chance win against pays edge",
    "hazard.exact.Sum": "main reasoning total terms",
    "hazard.exact.Term": "words working value",
    "hazard.exact.HandOdds": """main win rounds throws run stake fee_rate fee_per_round
        edge_after_fee plot""",
    "hazard.exact.Length": "mean median at_least tail",
    "hazard.exact.DiceCheck": "throws order verdict pooled mains read plot",
    "hazard.exact.Review": "players by_kind swings attempt as_json plot",
    "hazard.exact.RoundPlan": "goal stake main raises plot",
    "hazard.analysis.Prospects": "goal ruin rounds",
    "hazard.analysis.Decision": "goal ruin rounds stake main raises",
    "hazard.analysis.FlatPlay": "goal ruin rounds stake main by_purse venture plot",
    "hazard.analysis.BestPlay": "goal ruin rounds bold flat bold_by_purse policy venture plot",
    "hazard.analysis.Estimate": "value low high exact",
    "hazard.analysis.Simulation": """ruin goal stop_loss result edge fee_share drawdown rounds
        trials method note purse_percentiles drawdown_percentiles rounds_percentiles rounds_played
        each_trial as_json plot""",
    "hazard.analysis.TrialResult": "purse drawdown staked rounds fees",
    "hazard.analysis.TableSimulation": "trials rounds_played seed seats uncovered runs plot",
}

# The arguments that may be given in order, then a star, then those that are only named.
CALLS = {
    "hazard.Game": "rules players * seed real_dice dice",
    "hazard.Game.run": "self players * rounds",
    "hazard.Game.fork": "self * seed",
    "hazard.Game.from_record": "record * source",
    "hazard.Game.load": "path",
    "hazard.LegalMove.words": "self amount",
    "hazard.Dice": "first second",
    "hazard.Position": "* main chance",
    "hazard.load_rules": "rules settings",
    "hazard.win_chance": "rules * main chance",
    "hazard.players.following": "strategy * stake",
    **{f"hazard.moves.{m}": "player amount" for m in ("Sit", "Buy", "Stake", "Raise", "Cover")},
    **{f"hazard.moves.{m}": "player" for m in ("Withdraw", "CallDice", "Pass", "Leave")},
    **{f"hazard.moves.{m}": "player number" for m in ("Take", "Cancel")},
    "hazard.moves.CallMain": "player main",
    "hazard.moves.Throw": "player faces manner",
    "hazard.moves.NoThrow": "player fault",
    "hazard.moves.Offer": "player amount against on totals",
    "hazard.exact.round_odds": "rules dice",
    "hazard.exact.explain_odds": "rules dice",
    "hazard.exact.hand_odds": "rules dice * main stake",
    "hazard.exact.check_dice": "* rules faces count by totals one_die",
    "hazard.exact.review": "game * goal rounds",
    "hazard.exact.best_within": "rules * purse goal rounds wins main dice",
    "hazard.analysis.ruin": "rules * purse goal stake main dice side",
    "hazard.analysis.best_play": "rules * purse goal main dice",
    "hazard.analysis.BestPlay.decision": "self purse wins",
    "hazard.analysis.simulate": """rules * purse stake goal rounds trials seed strategy side
        stop_loss main raise_by dice engine threads progress executor each_trial""",
    "hazard.analysis.simulate_table": """rules players * purse rounds trials dice seed executor
        progress""",
}

STUDY = "rules set json csv plot"
FLAGS = {
    "play": """rules set player bots strategy bot purse seed real-dice dice rounds turns target
        no-rebuy resume""",
    "challenge": "save seed",
    "serve": "lan host port url db",
    "rules": "set json",
    "replay": "json",
    "verify": "json",
    "review": "goal rounds json plot",
    "odds": f"{STUDY} dice explain compare",
    "hand": f"{STUDY} dice at-least run stake main",
    "ruin": f"{STUDY} dice purse goal stake best side main rounds",
    "simulate": f"""{STUDY} dice purse stake rounds trials strategy side goal stop-loss main raise
        seed threads each-trial engine cluster table bot""",
    "check-dice": f"{STUDY} faces count by totals one-die",
}

# The keys of each route's body or query.
ROUTES = {
    "POST /tables": "rules set dice purse rounds turns target rebuy rising_stake turn_timer",
    "GET /challenges": "day",
    "POST /challenges/{}": "",
    "GET /rules": "rules set",
    "GET /choices": "",
    "GET /odds": "rules set dice",
    "GET /odds/trial": "rules set dice rounds seed",
    "GET /tables/{}": "",
    "PATCH /tables/{}": "turn_timer start",
    "POST /tables/{}/seats": "name purse id",
    "POST /tables/{}/links": "player",
    "POST /tables/{}/claims": "code id",
    "POST /tables/{}/moves": "id move seen player tokens",
    "POST /tables/{}/bots": "character",
    "POST /tables/{}/end": "",
    "POST /tables/{}/rematch": "",
    "GET /tables/{}/preview": "move player",
    "GET /tables/{}/terms": "on totals near",
    "GET /tables/{}/proofs/{}": "",
    **{
        f"GET /tables/{{}}/{page}": "" for page in ("record", "winnings", "review", "odds", "share")
    },
}


def missing(wanted, present):
    """For each entry, the words that `present` does not give for it."""
    lost = {name: set(words.split()) - set(present(name)) for name, words in wanted.items()}
    return {name: words for name, words in lost.items() if words}


def test_python_names():
    def members(name):
        owner = hazard.Game() if name == "hazard.Game" else resolve_name(name)
        return [*dir(owner), *getattr(owner, "__dataclass_fields__", ())]

    assert not missing(NAMES, members)


def test_python_arguments():
    for name, arguments in CALLS.items():
        in_order, _, named = (part.split() for part in arguments.partition("*"))
        signature = inspect.signature(resolve_name(name))
        bound = signature.bind_partial(*in_order, **{each: each for each in named})
        assert [*bound.arguments] == [*bound.arguments.values()], name


def test_commands_and_flags():
    commands = typer.main.get_command(app).commands

    def flags(name):
        return (o[2:] for each in commands[name].params for o in each.opts + each.secondary_opts)

    assert not missing(FLAGS, flags)


def test_routes(tmp_path):
    with Server(tmp_path / "db") as server:
        openapi = server.client.get("/openapi.json").json()
    operations = {
        f"{method.upper()} {re.sub(r'{[^}]+}', '{}', path.removeprefix('/api'))}": operation
        for path, methods in openapi["paths"].items()
        for method, operation in methods.items()
    }

    def keys(route):
        yield from (each["name"] for each in operations[route].get("parameters", ()))
        for model in re.findall(r"/schemas/([\w-]+)", str(operations[route].get("requestBody"))):
            yield from openapi["components"]["schemas"][model]["properties"]

    assert not missing(ROUTES, keys)


@pytest.mark.parametrize(
    "module", ["", ".events", ".moves", ".players", ".exact", ".analysis"], ids="hazard{}".format
)
def test_every_export_is_named_in_todays_docs(module):
    """It must have a code span to itself, or be imported in an example."""
    docs = Path(__file__).parents[2] / "docs"
    text = "\n".join(page.read_text(encoding="utf-8") for page in docs.glob("*.md"))
    named = set(re.findall(r"`(?:hazard\.)?(\w+)[`(]", text))
    for imported in re.findall(rf">>> from hazard{re.escape(module)} import (.+)", text):
        named.update(imported.split(", "))
    assert set(resolve_name(f"hazard{module}").__all__) <= named
