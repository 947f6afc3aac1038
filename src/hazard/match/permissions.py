"""What a match offers and refuses, beyond what the engine does."""

from hazard.core import moves
from hazard.core.errors import IllegalMoveError, WithAmounts
from hazard.core.names import YOU, with_verb
from hazard.core.stakes import uncovered
from hazard.core.wording import listed
from hazard.match.actions import Action, Advice, Answer, CashOut, SeatBot, Stop, Undo
from hazard.match.always_in import narrowed
from hazard.match.legal_moves import LegalMove, legal_moves
from hazard.match.lesson import cue
from hazard.match.match import Match
from hazard.match.pots import is_in_or_out
from hazard.match.turns import Turn, is_pot_full, undecided
from hazard.records.notation import spell

# Passing would dodge the box fee, and undoing would make the chance shown a hint for free.
_NOT_IN_A_CHALLENGE = (moves.Pass, moves.Leave, CashOut, SeatBot, Undo)
_VERBS_NOT_IN_A_CHALLENGE = ("pass", "leave", "offer")


def allowed_moves(match: Match, player: str, dice_calls: bool = True) -> list[LegalMove]:
    """The engine's legal moves, as far as this game's ending and limits allow them."""
    if match.finished:
        return []
    player = match.table.find(player) or player
    if match.setup.lesson:
        return [LegalMove(next_cue.words)] if (next_cue := lesson_cue(match, player)) else []
    buy_in, unit = match.buy_in(player), match.unit(player)
    legal = legal_moves(match.table, player, buy_in, unit, match.turn.answered, dice_calls)
    if match.setup.challenge:
        legal = [each for each in legal if each.verb not in _VERBS_NOT_IN_A_CHALLENGE]
    if match.setup.always_in and player in match.table.ledger.purses:
        legal = narrowed(match, player, legal)
    if (room := _room_to_buy(match, player)) is None:
        return legal
    if player not in match.table.ledger.purses:
        return [LegalMove("sit", 1, room, 1, match.purse_for(player))] if legal and room else []
    legal = [each for each in legal if each.move != "buy"]
    return [*legal, LegalMove("buy", 1, room, 1, room)] if room else legal


def offered_moves(turn: Turn, player: str, dice_calls: bool = True) -> list[LegalMove]:
    """What to offer a person, who does not choose how the dice fall, and may say in or out."""
    match, table = turn.match, turn.match.table
    legal, is_real = allowed_moves(match, player, dice_calls), match.setup.dice == "real"
    if not legal or match.setup.is_guided:
        return legal
    if not is_real and player == table.caster:
        legal = [each for each in legal if each.verb != "no-throw"]
    if is_in_or_out(table.rules) and table.betting_open:
        # A scorekeeper must be able to enter whatever was really put in.
        legal = [each for each in legal if each.move != "cover" or is_real]
    answers = (Answer(player, is_in=True), Answer(player, is_in=False))
    return legal + [LegalMove(each.words) for each in answers if _may_answer(turn, each)]


def require_allowed(turn: Turn, action: Action) -> None:
    """Refuse what the engine would allow, but this game does not."""
    match = turn.match
    if match.setup.challenge:
        _require_fair_play(match, action)
    if match.setup.stopped or action != Undo():
        require_unfinished(match)
    if match.setup.is_guided and not isinstance(action, Stop):
        _require_offered(match, action)
    table = match.table
    lacks_pot = is_in_or_out(table.rules) and table.bets.stakes and not table.bets.covers
    match action:
        case moves.Throw() | moves.CallMain() if lacks_pot and action.player == table.caster:
            told = 'the pot is not made yet; first each fader says "in" or "out"'
            raise IllegalMoveError("no-cover", told)
        case moves.Throw(faces=None, manner=None | "coaxed"):
            pass
        case moves.Throw() | moves.NoThrow() if match.setup.dice != "real":
            told = "this table's dice fall by themselves; just say throw, with no faces"
            raise IllegalMoveError("dice-not-real", told)
        case moves.Take(number=number):
            book = match.table.side_bets
            if number <= book.offered and number not in (*book.until_throw, *book.until_result):
                told = f"offer {number} has lapsed: an offer lasts only until the next throw"
                raise IllegalMoveError("no-such-offer", told)
        case moves.Sit() | moves.Buy():
            _require_room_to_buy(match, action)
        case Answer(player, is_in) if not _may_answer(turn, action):
            what = "no share of a pot to take" if is_in else "no bet to sit out"
            raise IllegalMoveError("nothing-to-answer", f"{with_verb(player, 'has')} {what} now")


def lesson_cue(match: Match, player: str) -> Advice | None:
    """The lesson's next move, if it is this player's to make."""
    is_theirs = player == YOU and Turn(match).awaited == [YOU] and not match.turn.in_pot
    return cue(match.history, match.unit(YOU)) if is_theirs else None


def require_unfinished(match: Match) -> None:
    """Refuse once the game has ended."""
    if match.finished:
        raise IllegalMoveError("finished", "this game is finished")


def _may_answer(turn: Turn, answer: Answer) -> bool:
    table, in_pot, player = turn.match.table, turn.match.turn.in_pot, answer.player
    if not answer.is_in:
        return player in turn.undecided or player in turn.asked or player in in_pot
    if not (table.rules.stakes == "pot" and table.betting_open and player in table.faders):
        return False
    if answer.most is not None:  # A bot, which is left out if it cannot afford its share.
        return True
    if not is_in_or_out(table.rules) or player in in_pot or player in table.bets.covers:
        return False
    least_share, is_full = max(1, uncovered(table) // len(table.faders)), is_pot_full(turn.match)
    return table.ledger.purses[player] >= least_share and uncovered(table) > 0 and not is_full


def _require_offered(match: Match, action: Action) -> None:
    """Refuse all but the few moves that the lesson or the quick game offers."""
    words, player = "", getattr(action, "player", None) or YOU
    if isinstance(action, Answer | CashOut):
        words = action.words if isinstance(action, Answer) else "leave"
    elif isinstance(action, moves.Move):
        words = "throw" if isinstance(action, moves.Throw) else spell(action)
    legal = allowed_moves(match, player)
    is_bots_throw = words == "throw" and player in match.bots and not undecided(match)
    if is_bots_throw or any(each.admits(words) for each in legal):
        return
    if match.setup.lesson:
        told = f"the lesson's next move is {legal[0].move}" if legal else "it is not your turn"
        raise IllegalMoveError("not-in-the-lesson", told)
    if isinstance(action, SeatBot | moves.Sit | moves.Buy):
        return  # The limit on buying decides.
    told = WithAmounts(
        "in this game everyone is always in; there is nothing for you to do just now"
    )
    if legal and (move := legal[0]).least and move.greatest:
        rule = f"in this game everyone is always in, so {move.verb} from "
        told = WithAmounts(rule, move.least, " to ", move.greatest)
    elif legal:
        told = WithAmounts(f"in this game you may now only {listed([m.verb for m in legal])}")
    raise IllegalMoveError("always-in", told)


def _require_fair_play(match: Match, action: Action) -> None:
    is_sitting = isinstance(action, moves.Sit)
    if isinstance(action, _NOT_IN_A_CHALLENGE) or (is_sitting and match.table.caster):
        told = "a challenge is for one player, who keeps the box and stands by each decision"
        raise IllegalMoveError("not-in-a-challenge", told)
    if isinstance(action, moves.Sit) and action.amount != match.buy_in():
        told = WithAmounts("this challenge begins with ", match.buy_in())
        raise IllegalMoveError("not-in-a-challenge", told)


def _room_to_buy(match: Match, name: str) -> int | None:
    """The most that a player may bring now, or None if there is no limit."""
    if match.setup.rebuy and not match.setup.target:
        return None
    seated = match.table.find(name)
    buy_in = match.buy_in(seated or name)
    if not match.setup.rebuy:
        return 0 if seated else match.purse_for(name)
    if seated:
        return max(0, buy_in - match.table.ledger.worth(seated))
    return max(buy_in, match.purse_for(name))


def _require_room_to_buy(match: Match, move: moves.Sit | moves.Buy) -> None:
    if isinstance(move, moves.Sit) and match.table.find(move.player):
        return  # The engine says that the name is taken.
    room = _room_to_buy(match, move.player)
    if room == 0 and not match.setup.rebuy:
        raise IllegalMoveError("no-rebuy", "in this game nobody may buy in again")
    if room is not None and move.amount > room:
        told = WithAmounts("in this game, nobody may buy above ", match.buy_in(move.player))
        if isinstance(move, moves.Sit) and room != match.buy_in(move.player):
            told = WithAmounts("in this game, a leaver returns with what they took away: ", room)
        raise IllegalMoveError("over-buy-in", told)
