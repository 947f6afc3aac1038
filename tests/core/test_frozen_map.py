import random

import pytest

from hazard.core.frozen_map import FrozenMap

KEYS = {
    "numbers": range(-50, 1500),
    "names": [f"player {number}" for number in range(300)],
    "alike in their low bits": [number << 45 for number in range(100)],
}


@pytest.mark.parametrize("keys", KEYS.values(), ids=KEYS)
def test_every_version_stays_equal_to_a_dict_given_the_same_changes(keys):
    luck, frozen, model, versions = random.Random(1), FrozenMap(), {}, []
    for turn in range(3000):
        key = luck.choice(keys)
        if luck.random() < 0.7:
            frozen, model[key] = frozen.plus(key, turn), turn
        else:
            frozen = frozen.minus(key)
            model.pop(key, None)
        assert (len(frozen), frozen.get(key)) == (len(model), model.get(key))
        if turn % 100 == 0:
            versions.append((frozen, dict(model)))
    for version, expected in versions:
        assert version == expected
        assert sorted(version) == sorted(expected)


def test_a_missing_key_is_a_key_error():
    with pytest.raises(KeyError):
        FrozenMap().plus(1, "one")[2]
