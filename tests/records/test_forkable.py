from random import Random

from hazard.records.forkable import ForkableList


def test_forks_behave_as_independent_lists():
    luck, pairs = Random(1), [(ForkableList(), [])]
    for turn in range(300):
        ours, plain = luck.choice(pairs)
        for number in range(luck.randrange(700)):
            ours.append((turn, number))
            plain.append((turn, number))
        for _ in range(min(len(plain), luck.randrange(600))):
            assert ours.pop() == plain.pop()
        if turn % 30 == 0:
            pairs.append((ours.fork(), plain[:]))
    for ours, plain in pairs:
        assert (list(ours), list(reversed(ours)), len(ours)) == (plain, plain[::-1], len(plain))
        assert (ours[-600:-3], ours[5::97]) == (plain[-600:-3], plain[5::97])
        assert [ours[at] for at in range(-len(plain), len(plain))] == plain * 2
    assert max(len(plain) for _, plain in pairs) > 1024
