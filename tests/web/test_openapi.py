"""Schemathesis finds no server error, at a real table or at none."""

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode), ids=lambda mode: mode.value)
def test_no_route_fails(server, mode):
    schema = schemathesis.openapi.from_dict(server.client.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) >= 13
    with requests.Session() as session:
        session.trust_env = False
        for operation in operations:
            takes_input = operation.body or operation.query
            if takes_input or mode == schemathesis.GenerationMode.POSITIVE:
                fuzz(server, session, operation.as_strategy(mode), 25 if takes_input else 6)


def fuzz(server, session, cases, examples):
    table = server.table("Ann", "Bob", turn_timer=0)

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from(["host", "Ann", "Bob", "stranger", "lost"]))
    def check(case, who):
        if who != "lost" and "{table_id}" in case.path:
            case.path_parameters = {**case.path_parameters, "table_id": table.id}
        headers = {"Authorization": f"Bearer {table.tokens.get(who, who)}"}
        reply = case.call(base_url=server.url, session=session, headers=headers)
        assert reply.status_code < 500, reply.text
        if reply.status_code >= 400:
            assert reply.json().keys() == {"code", "message"}

    check()
