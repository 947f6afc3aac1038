"""Every reply and message is declared in OpenAPI, and Schemathesis finds none that differs."""

from collections import ChainMap

import jsonschema_rs
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.web.helpers import BETS, hear, hello

TABLE = "get /tables/{table_id}"
PROOF = "attempt commitments secrets faces caller missing"
# The keys that the docs show, in a route's reply or under the keys that follow the route.
DOCUMENTED = {
    "post /tables": "id host_token",
    "get /challenges": "daily challenges",
    "post /tables/{table_id}/seats": "token name",
    "post /tables/{table_id}/links": "name code url qr",
    "post /tables/{table_id}/moves": "seq moves",
    TABLE: """purses on_table house caster main chance rounds about log legal seq now seats bets
        offers betting_open over round turn wins outs outlook price awaited lands_at turn_timer
        countdown clock_started question may_hurry quiet_until challenge host undo reopened warning
        order host_throws dice last_round repeat shake reckoning rematch""",
    f"{TABLE} seats": "name purse worth net bot present inside legal side at_stake advice",
    f"{TABLE} seats legal": "move verb argument least greatest step suggested",
    f"{TABLE} seats advice": "words verb argument about",
    f"{TABLE} bets": "player kind amount wins backs_caster",
    f"{TABLE} offers": "number player amount against on totals taker words",
    f"{TABLE} challenge": "rounds_left chance hinted raises",
    f"{TABLE} challenge raises": "won lost",
    f"{TABLE} undo": "words player",
    f"{TABLE} last_round": "results",
    f"{TABLE} shake": "attempt commitments pinned verdict lost missed benched",
    f"{TABLE}/preview": "warning",
    f"{TABLE}/winnings": "seq rounds nets bought",
    f"{TABLE}/review": "sentence players footnote swings challenge",
    f"{TABLE}/odds": "seq win bets",
    f"{TABLE}/odds bets": "words win pays edge",
    f"{TABLE}/terms": "fair amount against verdict",
    f"{TABLE}/proofs/{{attempt}}": f"{PROOF} move",
    f"{TABLE}/share": "url qr loopback",
    f"{TABLE}/events": "type seq state about calls moves undone events lessons proof seats",
    f"{TABLE}/events events": "kind call",
    f"{TABLE}/events proof": PROOF,
    "get /card": "title html",
    "get /choices": "quick",
    "get /odds": "win throws edge best mains card decimal shown working",
    "get /odds working": "main reasoning terms total",
    "get /odds/trial": "rounds wins throws percent win points",
    "get /odds/trial points": "round rate low high",
}


@pytest.fixture(scope="module")
def document(server):
    """As it is served, but with no room for undeclared keys, which clients must allow for."""
    document = server.client.get("/openapi.json").json()
    for schema in document["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return document


def test_every_success_reply_names_its_keys(document):
    for path, methods in document["paths"].items():
        for operation in methods.values():
            for status, reply in operation["responses"].items():
                if status.startswith("2") and not path.endswith("/record"):
                    assert "$ref" in reply["content"]["application/json"]["schema"], path


def test_replies_have_the_documented_keys(document):
    def keys_of(schema):
        """The keys of an object, of a list's objects, or of any in a union."""
        if "$ref" in schema:
            return keys_of(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
        inner = [schema["items"]] if "items" in schema else schema.get("anyOf", [])
        return ChainMap(schema.get("properties", {}), *map(keys_of, inner))

    for place, keys in DOCUMENTED.items():
        method, path, *steps = place.split()
        replies = document["paths"][f"/api{path}"][method]["responses"]
        schema = replies[min(replies)]["content"]["application/json"]["schema"]
        for step in steps:
            schema = keys_of(schema)[step]
        assert not set(keys.split()) - set(keys_of(schema)), place


@pytest.mark.parametrize("dice", ["real", "shaken"])
def test_socket_messages_are_as_declared(server, document, dice):
    sent = document["paths"]["/api/tables/{table_id}/events"]["get"]["responses"]["1XX"]
    schema = sent["content"]["application/json"]["schema"] | {"components": document["components"]}
    validator = jsonschema_rs.validator_for(schema)
    table = server.table("Ann", "Bob", "Cat", dice=dice, turn_timer=0)
    with table.socket(max_queue=None) as socket:
        heard = [hear(socket), hello(socket, table.tokens["Ann"], "dead")]
        table.play(*BETS, "Bob: offer 1 to 5 on next 7", "Cat: take 1", "Cat: buy 1", "Cat: undo")
        table.play("Ann: throw 3 4" if dice == "real" else "Ann: throw")
        last = table.request("POST", "/end", "host").json()["seq"]
        socket.send("nonsense")
        socket.send('{"type": "ping"}')
        while heard[-1]["type"] != "pong":
            heard.append(hear(socket))
    assert {each["type"] for each in heard} == {"snapshot", "presence", "change", "error", "pong"}
    assert max(each.get("seq", 0) for each in heard) == last
    for message in heard:
        validator.validate(message)
    assert not validator.is_valid(heard[0] | {"undeclared": 1})


@pytest.mark.parametrize("mode", ["positive", "negative"])
@pytest.mark.slow
def test_no_route_fails_or_strays_from_its_schema(server, document, mode):
    import requests
    import schemathesis

    mode = schemathesis.GenerationMode(mode)
    operations = [
        each.ok() for each in schemathesis.openapi.from_dict(document).get_all_operations()
    ]
    assert len(operations) >= 13
    with requests.Session() as session:
        session.trust_env = False
        for operation in operations:
            takes_input = operation.body or operation.query
            if takes_input or mode == schemathesis.GenerationMode.POSITIVE:
                fuzz(server, session, operation.as_strategy(mode), 25 if takes_input else 6)


def fuzz(server, session, cases, examples):
    from schemathesis.specs.openapi.checks import response_schema_conformance

    table = server.table("Ann", "Bob", dice="real")
    table.play(*BETS, "Ann: throw 3 4", *BETS, "Ann: throw 2 3", "Bob: offer 1 to 1 on win")

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from(["host", "Ann", "Bob", "stranger", "lost"]))
    def check(case, who):
        if who != "lost" and "{table_id}" in case.path:
            case.path_parameters = {**case.path_parameters, "table_id": table.id}
        headers = {"Authorization": f"Bearer {table.tokens.get(who, who)}"}
        reply = case.call(base_url=server.url, session=session, headers=headers)
        assert reply.status_code < 500, reply.text
        case.validate_response(reply, checks=[response_schema_conformance])

    check()
