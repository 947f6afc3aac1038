"""The public contract: routes, statuses, tokens, and what may be sent."""

import json
from urllib.parse import quote

import pytest
from websockets.exceptions import InvalidStatus

from hazard import Game
from hazard.rooms.tokens import key_of
from tests.web.helpers import BETS, assert_replays, close_code, hear, hello, refused
from tests.web.serving import Table


def test_a_table_tells_its_state_and_only_a_token_its_legal_moves(table):
    state = table.state()
    assert {"purses", "on_table", "house", "caster", "main", "chance", "rounds"} <= state.keys()
    assert (state["seq"], state["bets"], state["offers"], "legal" in state) == (2, [], [], False)
    assert "stake" in [each["move"] for each in table.state("Ann")["legal"]]


def test_bare_curl_works(server):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert server.client.post("/api/tables").status_code == 201
    opened = server.client.post("/api/tables", content='{"rules": "french"}', headers=form)
    assert Table(server, **opened.json()).state()["about"]["rules"]["base"] == "french"


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"\xff\xfe\xfd",
        pytest.param(b"[" * 15_000, id="deep"),
        pytest.param(b'{"purse": ' + b"9" * 5000 + b"}", id="huge"),
        b'{"purse": 0}',
        b'{"purse": NaN}',
        b'{"turn_timer": "45"}',
        b'{"dice": "loaded"}',
        b'{"rules": "poker"}',
        b'{"colour": "green"}',
        b'{"\\ud800": 1}',
        b'{"set": {"box_fee": -1}}',
        b'{"set": {"\\ud800": "\\ud800"}}',
        b'{"set": {"mains": [[5]], "odds": {}}}',
    ],
)
def test_a_malformed_table_gets_422(server, body):
    assert refused(server.client.post("/api/tables", content=body))[0] == 422


@pytest.mark.parametrize(
    "body",
    [{}, {"move": "pass"}, {"id": "", "move": "pass"}, {"id": 1, "move": "pass", "seen": -1}],
)
def test_a_malformed_move_gets_422(table, body):
    assert refused(table.request("POST", "/moves", "Ann", json=body)) == (422, "malformed")


@pytest.mark.parametrize("words", ["", "dance", "stake -1", "stake 1\nBob: pass", "\0", "sit 5"])
def test_words_that_are_no_move_get_409(table, words):
    assert refused(table.move("Ann", words))[0] == 409
    assert table.state()["seq"] == 2


def test_a_refused_amount_is_not_mistaken_for_pounds(table):
    message = table.move("Ann", "stake £1,000,000").json()["message"]
    assert message == "Ann has £50 and cannot stake £1,000,000"


def test_an_unknown_table_gets_404(server):
    nowhere = Table(server, "0" * 32, "token")
    for path in ("", "/record", "/winnings", "/share"):
        assert refused(nowhere.request("GET", path)) == (404, "no-table")
    assert refused(nowhere.sit("Ann")) == refused(nowhere.move("host", "pass")) == (404, "no-table")
    with nowhere.socket() as socket:
        assert close_code(socket) == 4404


def test_unknown_routes_and_methods_are_refused_in_the_same_shape(server):
    assert refused(server.client.get("/api/nothing")) == (404, "not-found")
    assert refused(server.client.delete("/api/tables")) == (405, "method-not-allowed")
    stray = Table(server, "", "")
    stray.path = "/static"
    with pytest.raises(InvalidStatus, match="403"):
        stray.socket()


def test_a_taken_name_or_a_full_table_gets_409(table):
    assert refused(table.sit(" ANN "))[0] == 409
    replies = [table.sit(f"Guest {n}") for n in range(30)]
    assert refused(replies[-1]) == (409, "table-full")


def test_a_name_or_anothers_token_gains_nothing(server, table):
    elsewhere = server.table("Ann")
    for token in (None, "nonsense", elsewhere.tokens["Ann"], key_of(table.tokens["Ann"])):
        assert refused(table.move(token, "stake 10", player="Ann")) == (401, "bad-token")
    assert refused(table.move("Bob", "Ann: stake 10")) == (409, "not-your-seat")
    assert refused(table.move("Bob", "stake 10", player="Ann")) == (409, "not-your-seat")
    assert table.state()["seq"] == 2
    assert len(bytes.fromhex(table.id)) == 16


def test_a_token_dies_on_leaving_even_if_its_name_returns(table):
    old = table.tokens["Bob"]
    table.play("Bob: leave")
    table.sit("Bob")
    assert refused(table.move(old, "leave")) == (401, "bad-token")
    assert refused(table.request("GET", who=old)) == (401, "bad-token")
    with table.socket() as socket:
        assert hello(socket, old, table.tokens["Bob"])["seats"] == [None, "Bob"]


def test_tokens_are_stored_hashed_and_told_to_nobody(server, table):
    with table.socket(after=0) as socket:
        told = [hear(socket), hear(socket), hello(socket, *table.tokens.values())]
        table.play("Ann: stake 10")
        told += [hear(socket, "change"), table.state("Ann"), table.record(), server.log.read_text()]
    stored = server.db.read_bytes()
    for token in table.tokens.values():
        assert token not in json.dumps(told)
        assert key_of(token) not in json.dumps(told)
        assert token.encode() not in stored
        assert key_of(token).encode() in stored


@pytest.mark.parametrize("who", ["Ann", "Bob", "host"])
def test_nobody_chooses_what_the_boxs_dice_do(table, who):
    seq = table.play(*BETS)["seq"]
    for words in ("throw 3 4", "throw 3 4 coaxed", "no-throw floor", "call-dice"):
        assert refused(table.move(who, words))[0] == 409
    assert table.state()["seq"] == seq


@pytest.mark.parametrize("name", ["<script>x()</script>", "=1+1", "[red]", "שלום", "'); DROP --"])
def test_a_hostile_name_stays_text(server, name):
    table = server.table(name, "Bob")
    table.play(f"{name}: stake 10")
    assert list(table.state()["purses"]) == [name, "Bob"]
    assert Game.from_record(table.record()).caster == name
    headers = table.request("GET", "/record").headers
    assert headers["content-type"].startswith("text/plain")
    assert headers["x-content-type-options"] == "nosniff"
    assert "default-src 'self'" in headers["content-security-policy"]
    assert_replays(table)


@pytest.mark.parametrize("name", ["", "x" * 41, "A\nB: pass", "\x1b[2J", "\u202eAnn", "\ud800"])
def test_a_name_that_could_not_stay_text_is_refused(table, name):
    assert refused(table.request("POST", "/seats", content=json.dumps({"name": name})))[0] == 422


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null", "//["])
def test_another_sites_page_is_turned_away(server, table, origin):
    reply = server.client.post("/api/tables", headers={"Origin": origin})
    assert refused(reply) == (403, "foreign-origin")
    with pytest.raises(InvalidStatus, match="403"):
        table.socket(origin=origin)


def test_our_own_page_is_let_in(server, table):
    assert server.client.post("/api/tables", headers={"Origin": server.url}).status_code == 201
    with table.socket(origin=server.url) as socket:
        assert hear(socket)["type"] == "snapshot"


def test_rules_are_never_read_from_a_file(server, tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('base = "french"\n')
    replies = [
        server.client.post("/api/tables", json={"rules": str(path)}),
        server.client.get(f"/api/rules?rules={quote(str(path))}"),
    ]
    assert [refused(reply) for reply in replies] == [(422, "unknown-rules")] * 2


def test_every_offered_choice_is_a_setting_that_works(server):
    for setting in server.client.get("/api/choices").json()["settings"]:
        options = [option["value"] for option in setting.get("options", ())]
        for value in options or (setting["least"], setting["greatest"]):
            reply = server.client.get("/api/rules", params={"set": f"{setting['key']}={value}"})
            assert reply.json()["settings"][setting["key"]] in (value, [value])
