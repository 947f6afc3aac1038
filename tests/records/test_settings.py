import sys
from pathlib import Path

import pytest

from hazard import FileError, Rules, RulesError, load_rules

STREET_CRAPS = Path(__file__).parents[2] / "examples" / "street-craps.toml"
NAMES = ("tavern", "gamester", "english", "french")
RULE_SETS = {
    "main": ("thrown", "thrown", "called", "called"),
    "mains": ((5, 6, 7, 8, 9),) * 4,
    "missed_main": ("rethrow",) * 4,
    "nicks": ("all", "all", "all", "direct"),
    "stakes": ("pot", "cover", "cover", "bank"),
    "split": ("even",) * 4,
    "odds": ("none", "none", "fair", "fair"),
    "bank_cut": (0, 0, 0, 15),
    "outs_to_pass": (1, 1, 3, 3),
    "crabs_count": (True,) * 4,
    "box_fee": (0, 0, 5, 0),
    "dice_calls": (0, 0, 1, 0),
    "max_stake": (0,) * 4,
    "money": ("chips", "chips", "sterling", "chips"),
}


@pytest.mark.parametrize(("column", "name"), list(enumerate(NAMES)))
def test_the_four_rule_sets(column, name):
    assert load_rules(name.upper()).settings == {key: row[column] for key, row in RULE_SETS.items()}


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("box_fee=0", {"box_fee": 0}),
        ("Box-Fee = £1 5s", {"box_fee": 25}),
        ("box fee 7", {"box_fee": 7}),
        ("mains=8,6,7,6", {"mains": (6, 7, 8)}),
        ("mains=[7]", {"mains": (7,)}),
        ("crabs_count=False", {"crabs_count": False}),
        ("bank_cut=10%", {"bank_cut": 10}),
        ("outs_to_pass=1,000", {"outs_to_pass": 1000}),
        ('odds="gazette"', {"odds": "gazette"}),
    ],
)
def test_a_setting_in_words(text, change):
    assert load_rules("english", [text]).house_rules == change


@pytest.mark.parametrize(
    "text",
    ["box_fee", "box_fee=-1", "mains=4", "mains=[]", "outs_to_pass=0", "dice_calls=1,2",
     "bank_cut=100", "crabs_count=2", "stakes=pots"],
)  # fmt: skip
def test_a_value_that_a_setting_cannot_have(text):
    with pytest.raises(RulesError) as refusal:
        load_rules("english", [text])
    assert refusal.value.code == "bad-setting"


def test_a_misspelt_rule_set_gets_its_mend():
    with pytest.raises(RulesError, match="did you mean french"):
        load_rules("frnch")


def test_street_craps():
    expected = Rules.named("english", mains=[7], outs_to_pass=1, crabs_count=False, box_fee=0)
    assert load_rules(STREET_CRAPS) == load_rules(str(STREET_CRAPS)) == expected
    assert load_rules(STREET_CRAPS, ["box_fee=1", "box_fee=2"]).box_fee == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_house_rules_as_people_save_them(tmp_path, encoding):
    path = tmp_path / "club.toml"
    path.write_bytes('max-stake = "£5"\r\nmains = 7\r\nbase = "French"'.encode(encoding))
    assert load_rules(path) == Rules.named("french", max_stake=100, mains=[7])


BAD_FILES = [
    ("bad-toml", None, "base = english"),
    ("unknown-rules", 1, 'base = "dutch"'),
    ("unknown-setting", 3, "box_fee = 0\n\nfee = 0"),
    ("bad-setting", 1, "box_fee = 1.5"),
    ("bad-setting", 1, "box_fee = true"),
    # Python itself refuses to print these three.
    ("unknown-rules", 1, f"base = 0x{'F' * 5000}"),
    ("bad-setting", 1, f"mains = [0x{'F' * 5000}]"),
    # Later Pythons refuse so deep a key as they read it.
    (
        "bad-toml" if sys.version_info >= (3, 14) else "bad-setting",
        None,
        f"box_fee{'.a' * 1100} = 1",
    ),
]


@pytest.mark.parametrize(("code", "line", "text"), BAD_FILES, ids=[row[0] for row in BAD_FILES])
def test_bad_house_rules_name_the_file_and_line(tmp_path, code, line, text):
    (tmp_path / "club.toml").write_text(text)
    with pytest.raises(FileError, match=r"club\.toml") as refusal:
        load_rules(tmp_path / "club.toml")
    assert (refusal.value.code, refusal.value.line) == (code, line)
