"""Generated requests from the OpenAPI description get documented answers, and never a 500."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

import cyplugin
from cyplugin.mock import MockCytoscape
from cyplugin.service.app import create_app
from cyplugin.service.openapi import openapi_document
from cyplugin.service.state import Settings
from tests.references.publishers import publishing
from tests.support import CLIQUE_EDGES

EXAMPLES = int(os.environ.get("CYPLUGIN_TEST_EXAMPLES", "20"))
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def described(tmp_path_factory):
    with (
        MockCytoscape() as mock,
        pytest.MonkeyPatch.context() as patch,
        publishing(patch, tmp_path_factory.mktemp("references")),
    ):
        suid = mock.add_network("n", CLIQUE_EDGES)
        cyplugin.Cytoscape(mock.url).run(name="x")
        app = create_app(Settings(cyrest=mock.url, save_to=tmp_path_factory.mktemp("saved")))
        yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app), suid
        app.extensions["cyplugin"].close()


@pytest.mark.parametrize(
    ("path", "method"),
    [(path, method) for path, methods in openapi_document()["paths"].items() for method in methods],
)
def test_generated_requests(described, path, method, caplog):
    schema, suid = described
    operation = schema[path][method]
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    @given(cases, st.booleans())
    def answers_as_described(case, real):
        if real and case.path_parameters and method != "delete":  # to get past the first check
            names = {"network": suid, "run": "x", "cluster": "C1"}
            case.path_parameters = {k: names.get(k, v) for k, v in case.path_parameters.items()}
        case.validate_response(case.call(), checks=CHECKS)

    answers_as_described()
    assert not [record for record in caplog.records if record.exc_info]
