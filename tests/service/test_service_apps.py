"""The Service App protocol and docking."""

import pytest

from cyplugin.mock import MockCytoscape
from tests.support import CLIQUE_EDGES, http, until


def run_task(url, body):
    """As both clients do: submit, poll until 100, fetch and delete."""
    submitted = http("POST", url, json=body)
    assert submitted.status_code == 202, submitted.text
    task = f"{url}/{submitted.json()['id']}"
    until(lambda: http("GET", f"{task}/status").json()["progress"] == 100)
    reply = http("GET", task).json()
    assert [http("DELETE", task).status_code for _ in range(2)] == [204, 204]
    return reply


def test_desktop_gets_its_result_through_cyrest(api, cliques):
    url = f"{api.url}/service/desktop"
    metadata = http("GET", url).json()
    assert "serviceInputDefinition" not in metadata
    assert http("GET", f"{url}/status").json()["status"] == "ok"
    defaults = {field["displayName"]: field["defaultValue"] for field in metadata["parameters"]}
    reply = run_task(url, {"algorithm": metadata["name"], "data": {}, "parameters": defaults})
    assert (reply["status"], reply["result"]) == ("complete", [])
    run_task(url, {})
    assert [cliques.by_name(f"{run}::count")["e"] for run in ("neocomplex", "neocomplex 2")] == [
        2,
        2,
    ]


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({"Method": "rsrgm"}, ("rsrgm", "weight", 3)),
        ({"Weight column": "none", "Smallest cluster": "5"}, ("neocomplex", None, 5)),
    ],
)
def test_the_form_is_heeded(api, mock_cytoscape, cytoscape, form, expected):
    mock_cytoscape.add_network("n", CLIQUE_EDGES, edge_columns={"weight": [0.9] * 22})
    run_task(f"{api.url}/service/desktop", {"parameters": form})
    [run] = cytoscape.runs()
    assert (run.method, run.input.weight_column, run.parameters["min_size"]) == expected


def test_web_gets_table_updates_and_never_reaches_desktop(api, cliques):
    document = [
        {"CXVersion": "2.0", "hasFragments": False},
        {"attributeDeclarations": [{"nodes": {"name": {"d": "string", "a": "n"}}}]},
        {"nodes": [{"id": ord(name), "v": {"n": name}} for name in "abcdefghiyz"]},
        {"edges": [{"id": n, "s": ord(s), "t": ord(t)} for n, (s, t) in enumerate(CLIQUE_EDGES)]},
        {"status": [{"success": True}]},
    ]
    url = f"{api.url}/service/web"
    assert http("GET", url).json()["serviceInputDefinition"]["inputNetwork"]["format"] == "cx2"
    nodes, edges = (action["data"] for action in run_task(url, {"data": document})["result"])
    assert nodes["rows"][str(ord("e"))]["neocomplex::clusters"] == ["C1", "C2"]
    assert nodes["rows"][str(ord("z"))]["neocomplex::primary"] == ""
    assert nodes["rows"][str(ord("a"))]["neocomplex::q_value"] >= 0
    assert nodes["rows"][str(ord("z"))]["neocomplex::q_value"] is None
    large = run_task(url, {"data": document, "parameters": {"Smallest cluster": "12"}})
    assert large["result"][0]["data"]["rows"][str(ord("e"))]["neocomplex::clusters"] == []
    assert (edges["rows"]["0"], len(edges["rows"])) == ({"neocomplex::necc": 1.0}, 22)
    assert cliques.mock.requests == []
    assert http("GET", f"{url}/{api.run()['id']}").status_code == 404


def test_a_failed_task_reports_100_so_that_web_stops_polling(api):
    reply = run_task(f"{api.url}/service/web", {"data": {"not": "cx2"}})
    assert (reply["status"], reply["result"]) == ("failed", [])


def test_the_panel_docks_when_cytoscape_starts_later_or_restarts(serve):
    with MockCytoscape(service_apps=True) as mock:
        mock.inject("starting", times=None)
        server = serve(cyrest=mock.url, dock=True)
        for _ in range(2):
            until(lambda: any(request.path.endswith("version") for request in mock.requests))
            mock.wait_idle()
            mock.clear_faults()
            assert until(lambda: mock.browsers)["cyplugin"]["url"] == server.panel_url
            assert mock.browsers["cyplugin"]["panel"] == "WEST"  # the only side with room
            assert mock.service_apps_installed["cyplugin"]["url"] == f"{server.url}/service/desktop"
            mock.inject("starting", times=None)
            mock.reopen_session()
            mock.requests.clear()
