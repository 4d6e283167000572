"""Requests made up from the schema get no server error, and no reply that departs from it."""

import os

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from sueca_club.access import rate_limits
from tests.access.walk import Walk

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", "4"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
PARTS = 4
schemathesis.serializer.alias("application/zip", "application/octet-stream")


@pytest.fixture
def walk(db, monkeypatch):
    monkeypatch.setattr(rate_limits, "MAX_PER_ACCOUNT", 10**9)
    # As Django's test client does: the connection holds the test's transaction, and must stay open.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield Walk()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def fuzz(walk, operation, mode):
    # Made-up ids would stop at 404, so the address names records that exist.
    real = walk.path(operation.path).split("/")
    named = {part[1:-1]: real[at] for at, part in enumerate(operation.path.split("/")) if "{" in part}

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.data())
    def check(data):
        case = data.draw(operation.as_strategy(generation_mode=mode))
        case.path_parameters = named
        # It names a folder to write to, and a made-up one must not be made.
        if operation.label == "PATCH /api/v1/site/backups/" and isinstance(case.body, dict):
            case.body["copy_folder"] = None
        with transaction.atomic():
            reply = case.call(headers={"Authorization": walk.callers["site"].token})
            transaction.set_rollback(True)
        case.validate_response(reply, checks=CHECKS)

    check()


@pytest.mark.parametrize("part", range(PARTS))
def test_no_server_error_and_no_reply_that_departs_from_the_schema(walk, part):
    operations = list(schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler()).get_all_operations())
    assert len(operations) > 100
    for found in operations[part::PARTS]:
        operation = found.ok()
        fuzz(walk, operation, GenerationMode.POSITIVE)
        # Any bytes at all are a valid file, so there is no wrong one to make up.
        if operation.query or any(body.media_type == "application/json" for body in operation.body):
            fuzz(walk, operation, GenerationMode.NEGATIVE)
