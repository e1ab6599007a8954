"""Reading options, pull-downs, hit lists, reference data and conditions, over HTTP."""

import pytest

from cyplugin.service.forms import OWN_CONTROLS, forms
from cyplugin.service.openapi import openapi_document
from cyplugin.workflow.request import Request
from tests.references.publishers import ARMS, CORE, publishing
from tests.support import EXAMPLES, clique, write_edges

ALPHA, TREATED = EXAMPLES / "synthetic_alpha.tsv", EXAMPLES / "synthetic_treated.tsv"


def clusters(api, job):
    return api("GET", f"/jobs/{job['id']}/result").json()["clusters"]


def test_reading_options_reach_the_reader(api, tmp_path):
    rows = [(n, "x", a, b, 0.01) for n, (a, b) in enumerate(clique("abcd"))]
    rows += [(n, "x", a, b, 0.5) for n, (a, b) in enumerate(clique("wxyz"))]
    file = api.upload(write_edges(tmp_path / "n.tsv", [("row", "batch", "p", "q", "BFDR"), *rows]))
    reading = {"file": file, "columns": ["p", "q"], "header": True, "where": ["BFDR<=0.05"]}
    assert api("POST", "/previews", reading).json()["input"]["edges"] == 6
    assert [sorted(c["members"]) for c in clusters(api, api.run(**reading))] == [list("abcd")]


def test_pull_downs_get_advice_and_then_a_background(api, mock_cytoscape):
    file = api.upload(EXAMPLES / "synthetic_pull_downs.tsv")
    assert "background" in " ".join(api("POST", "/previews", {"file": file}).json()["summary"])
    by_file = clusters(api, api.run(file=file, background=api.upload(ALPHA)))
    by_network = clusters(api, api.run(file=file, background_network=mock_cytoscape.load(ALPHA)))
    assert by_file == by_network and all(cluster["baits"] for cluster in by_file)


def test_reference_data_are_fetched_only_when_asked(api, tmp_path, monkeypatch):
    (tmp_path / "hits.txt").write_text("\n".join(CORE + ARMS))
    body = {
        "method": "neocomplex",
        "file": api.upload(tmp_path / "hits.txt"),
        "references": "human",
    }
    with publishing(monkeypatch, tmp_path / "cache") as publishers:
        assert "not been downloaded" in api.wait(api.submit(body))["error"]
        assert not any(each["complete"] for each in api("GET", "/references").json())
        assert publishers.requests == []
        assert api.wait(api.submit(None, "/references/human"))["status"] == "done"
        names = {(each["known"] or {}).get("name") for each in clusters(api, api.run(**body))}
    assert "20S proteasome" in names


def test_two_conditions_from_a_network_and_a_file(api, mock_cytoscape):
    sides = {
        "first": {"network": mock_cytoscape.load(ALPHA)},
        "second": {"file": api.upload(TREATED)},
    }
    job = api.wait(api.submit(sides, "/differences"))
    path = f"/differences/{job['id']}"
    changed = api("GET", path).json()["complexes"][0]
    assert (changed["change"], "Vega1" in changed["members"]) == ("lost", True)
    assert "\tlost\t" in api("GET", f"{path}/export?format=tsv").text
    assert api("GET", f"{path}/clusters/{changed['cluster']}/picture").text.count(">Vega1<") == 2
    assert api("POST", f"{path}/network").status_code == 200
    assert len(api("GET", "/networks").json()) > 1


@pytest.mark.parametrize("field", Request.file_fields())
def test_no_field_takes_a_path_on_the_server(api, field):
    rest = {"annotations": api.upload(EXAMPLES / "synthetic_functions.gmt")}
    if field == "orthologs":
        rest = {"species": "a", "others": {"b": {"file": api.upload(ALPHA)}}}
    body = {"method": "neocomplex", "file": api.upload(ALPHA), **rest}
    for value, status in ((str(ALPHA), 404), ([str(ALPHA)], 400)):
        assert api("POST", "/jobs", body | {field: value}).status_code == status


def test_no_request_has_an_untyped_field_that_could_carry_one():
    untyped = [
        (model, name)
        for model, schema in openapi_document()["components"]["schemas"].items()
        for name, kind in schema.get("properties", {}).items()
        if schema.get("additionalProperties") is False
        and not {"type", "anyOf", "$ref", "enum"} & kind.keys()
    ]
    assert untyped == []


def test_every_field_of_a_request_is_in_the_panel():
    offered = [name for key in forms().start for name in forms().forms[key].fields]
    assert sorted([*offered, *OWN_CONTROLS]) == sorted(Request.model_fields)
