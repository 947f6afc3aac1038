"""Hazard written again in icepool, sharing no rule with the product."""

import icepool
from icepool import Die

NICKS = {5: {5}, 6: {6, 12}, 7: {7, 11}, 8: {8, 12}, 9: {9}}


def totals(first, second):
    return Die(dict(enumerate(first, 1))) + Die(dict(enumerate(second, 1)))


def on_main(total, main, direct=False):
    """A die that shows whether the caster wins."""

    def first_throw(thrown):
        if thrown in ({main} if direct else NICKS[main]):
            return True
        if thrown in (2, 3, 11, 12):
            return False
        return total.map(lambda t: t == thrown if t in (thrown, main) else icepool.Reroll)

    return total.map(first_throw)


def on_thrown_main(total, mains, direct, miss_is_out):
    miss = False if miss_is_out else icepool.Reroll
    return total.map(lambda t: on_main(total, t, direct) if t in mains else miss)
