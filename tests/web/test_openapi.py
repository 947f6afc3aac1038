"""Every reply and message is declared in OpenAPI, and Schemathesis finds none that differs."""

import jsonschema_rs
import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.web.helpers import BETS, hear, hello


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


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode), ids=lambda mode: mode.value)
@pytest.mark.slow
def test_no_route_fails_or_strays_from_its_schema(server, document, mode):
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
