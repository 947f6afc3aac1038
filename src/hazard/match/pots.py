"""Keeping a pot fair. The engine allows any pot; live play does not make lopsided ones."""

from functools import partial

from hazard.core.ledger import Amounts
from hazard.core.names import with_verb
from hazard.core.payouts import divide
from hazard.core.rules import Rules
from hazard.core.stakes import stake_gains
from hazard.core.table import Table
from hazard.core.wording import listed
from hazard.records.money import show_amount


def is_in_or_out(rules: Rules) -> bool:
    """Whether faders are asked in or out, since an even split of unequal bets is a gift."""
    return rules.stakes == "pot" and rules.split == "even"


def shareable(table: Table, stake: int) -> int:
    """A stake near this one, of which every fader with chips can put in a whole, equal share.

    A caster who cannot stake a chip for each of them stakes what he can.
    """
    worths = list(filter(None, map(table.ledger.worth, table.faders)))
    if not (worths and table.caster):
        return stake
    most = min(table.ledger.worth(table.caster), table.rules.table_limit)
    share = max(1, min(min(stake, most) // len(worths), *worths))
    return min(share * len(worths), most)


def equal_shares(amount: int, limits: Amounts) -> dict[str, int]:
    """Share an amount equally, leaving out the poorest until the rest can afford it."""
    members = list(limits)
    while members:
        shares = dict(zip(members, divide(amount, [1] * len(members)), strict=True))
        if all(share <= limits[member] for member, share in shares.items()):
            return {member: share for member, share in shares.items() if share}
        members.remove(min(members, key=limits.__getitem__))
    return {}


def pays_evens(table: Table, player: str) -> bool:
    """Whether a player's stake or cover wins as much as it risks, give or take an odd chip."""
    backs_caster = player == table.caster
    wins = stake_gains(table, won=backs_caster).get(player, 0)
    risks = -stake_gains(table, won=not backs_caster).get(player, 0)
    return wins >= risks - (not backs_caster)


def split_warning(table: Table) -> str | None:
    """Who would gain nothing by an even split of this pot, although the caster lost."""
    if not is_in_or_out(table.rules):
        return None
    gains, money = stake_gains(table, won=False), partial(show_amount, rules=table.rules)
    alike: dict[tuple[int, int], list[str]] = {}
    for name, cover in table.bets.covers.items():
        if gains[name] <= 0:
            alike.setdefault((cover, cover + gains[name]), []).append(name)
    losers = [
        f"{listed(names, 'and')} each put in {money(cover)} and get back only {money(back)}"
        if names[1:]
        else f"{with_verb(names[0], 'puts')} in {money(cover)} and gets back only {money(back)}"
        for (cover, back), names in alike.items()
    ]
    return f"If the caster loses, the pot is split evenly: {'; '.join(losers)}." if losers else None
