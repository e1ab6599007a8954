"""The JSON API, over real sockets."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from cyplugin.core import limits
from cyplugin.service import jobs
from tests.support import CLIQUE_EDGES, CLIQUES, EXAMPLES, Plain, clique, http, until, write_edges

ENDLESS = {
    "method": "rsrgm",
    "parameters": {"solver": "restarts", "restarts": 10_000, "iterations": 10_000},
}


def test_a_job_pulls_detects_and_pushes(api, cliques):
    job = api.run(network="cliques")
    assert (job["progress"], job["run"]["clusters"], job["run"]["settings"]) == (1.0, 2, {})
    assert cliques.by_name("neocomplex::count")["e"] == 2
    clusters = api("GET", f"/jobs/{job['id']}/result").json()["clusters"]
    assert sorted(sorted(cluster["members"]) for cluster in clusters) == CLIQUES
    runs = f"/networks/{cliques.suid}/runs"
    assert [run["name"] for run in api("GET", runs).json()] == ["neocomplex"]
    assert api("DELETE", f"{runs}/neocomplex").status_code == 200
    assert api("GET", f"{runs}/neocomplex").status_code == 404


def test_an_uploaded_file_needs_no_cytoscape(api, mock_cytoscape, tmp_path):
    mock_cytoscape.stop()
    job = api.run(file=api.upload(write_edges(tmp_path / "n.tsv", CLIQUE_EDGES)))
    lines = api("GET", f"/jobs/{job['id']}/result?format=txt").text.splitlines()
    assert sorted(sorted(line.split("\t")) for line in lines) == CLIQUES
    assert api("GET", "/health").json()["cytoscape"]["connected"] is False
    refused = api("POST", "/jobs", {"method": "neocomplex"})
    assert (refused.status_code, "start Cytoscape" in refused.json()["message"]) == (503, True)


def test_aligning_and_detecting_across_species(api, species):
    networks = {
        "alpha": {"network": species["alpha"]},
        "beta": {"file": api.upload(EXAMPLES / "synthetic_beta.tsv")},
    }
    scores = [api.upload(EXAMPLES / "synthetic_alpha-beta.evals")]
    aligned = api.wait(api.submit({"networks": networks, "scores": scores}, "/alignments"))
    assert "DRACO1" in api("GET", f"/files/{aligned['file']}").text
    job = api.run(species="alpha", others={"beta": networks["beta"]}, orthologs=aligned["file"])
    assert "orthology complex" in " ".join(job["summary"])


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({}, 400, "method is required"),
        ({"method": "mcode"}, 400, "neocomplex"),
        ({"method": "rsrgm", "parameters": {"sparsity": -1}}, 400, "sparsity"),
        ({"method": "rsrgm", "parameters": {"network": 1}}, 400, "Unknown parameter"),
        ({"method": "rsrgm", "name": "a/b"}, 400, "cannot be called"),
        ({"method": "rsrgm", "network": 1}, 404, "No network 1"),
        ({"method": "rsrgm", "cyrest": "http://127.0.0.1:9/v1"}, 400, "Unknown parameter"),
        ({"method": "rsrgm", "file": str(EXAMPLES / "synthetic_alpha.tsv")}, 404, "no uploaded"),
        ([], 400, "JSON object"),
    ],
)
def test_a_bad_request_is_refused_at_once(api, cliques, body, status, words):
    reply = api("POST", "/jobs", body)
    assert (reply.status_code, words in reply.json()["message"]) == (status, True), reply.text


def test_a_failed_job_says_why(api, cliques):
    job = api.wait(api.submit({"method": "neocomplex", "weight": "nope"}))
    assert (job["status"], "no edge column 'nope'" in job["error"]) == ("failed", True)


def test_queued_jobs_never_take_one_name(api, cliques, cytoscape):
    api.run()
    blocker = api.submit(ENDLESS)
    queued = [
        api.submit({"method": "neocomplex", "replace": False}),
        api.submit({"replace": False}, f"/networks/{cliques.suid}/runs/neocomplex/repeat"),
    ]
    for _ in range(2):
        http("POST", f"{api.url}/service/desktop", json={})
    queued.append(api.submit({"method": "neocomplex", "replace": False}))
    api("DELETE", f"/jobs/{blocker}")
    assert {api.wait(job)["status"] for job in queued} == {"done"}
    assert len({run.name for run in cytoscape.runs()}) == 6


def test_slow_routes_answer_at_once_or_as_jobs(api, cliques):
    api.run()
    run, prefer = f"/networks/{cliques.suid}/runs/neocomplex", {"Prefer": "respond-async"}
    assert "overview" in api("POST", f"{run}/extras", {"overview": True}).json()["messages"][0]
    reply = api("POST", f"{run}/export", {"format": "svg", "save": False}, headers=prefer)
    assert reply.status_code == 202
    assert api("GET", f"/files/{api.wait(reply.json()['id'])['file']}").text.count("<svg") == 1


def test_a_request_about_a_run_that_has_changed_is_refused(api, cliques):
    api.run()
    run = f"/networks/{cliques.suid}/runs/neocomplex"
    seen = {"stamp": api("GET", run).json()["stamp"]}
    state = api("GET", f"/networks/{cliques.suid}/state?runs=neocomplex").json()
    assert state["run_stamps"] == {"neocomplex": seen["stamp"]}
    blocker = api.submit(ENDLESS)
    replacing = api.submit({"method": "neocomplex"})
    prefer = {"Prefer": "respond-async"}
    adding = api("POST", f"{run}/extras", {"groups": ["C1"]}, params=seen, headers=prefer).json()
    api("DELETE", f"/jobs/{blocker}")
    assert (api.wait(replacing)["status"], api.wait(adding["id"])["code"]) == ("done", "changed")
    refused = api("POST", f"{run}/clusters/C1/selection", params=seen)
    assert (refused.status_code, cliques.selected(), cliques.call("GET", "groups")) == (409, [], [])


def test_cancelling_stops_the_work_and_frees_the_queue(api, cliques, monkeypatch):
    monkeypatch.setattr(limits, "MAX_QUEUED_JOBS", 2)
    before = cliques.mock.snapshot()
    running = api.submit(ENDLESS)
    until(lambda: api.status(running)["progress"] >= 0.1)
    waiting = [api.submit(ENDLESS) for _ in range(2)]
    assert api("POST", "/jobs", ENDLESS).status_code == 429
    for job in (*waiting, running):
        api("DELETE", f"/jobs/{job}")
    assert {api.wait(job)["status"] for job in (*waiting, running)} == {"cancelled"}
    assert cliques.mock.snapshot() == before
    api.run()


def test_a_job_stays_with_the_network_that_was_current_when_it_came(api, cliques):
    blocker = api.submit(ENDLESS)
    job = api.submit({"method": "neocomplex"})
    cliques.mock.add_network("later", CLIQUE_EDGES)
    api("DELETE", f"/jobs/{blocker}")
    assert api.wait(job)["run"]["network"] == cliques.suid


def test_a_job_grows_from_what_was_selected_when_it_came(api, cliques):
    blocker = api.submit(ENDLESS)
    cliques.select("a")
    job = api.submit({"method": "neocomplex", "grow": True})
    cliques.select("h")
    api("DELETE", f"/jobs/{blocker}")
    assert api.wait(job)["run"]["seeds"] == ["a"]


def test_twenty_clients_get_right_answers_and_writes_never_interleave(
    patient, api, mock_cytoscape, cytoscape
):
    names = {number: [f"p{number}.{i}" for i in range(number + 3)] for number in range(20)}
    suids = {n: mock_cytoscape.add_network(f"n{n}", clique(names[n])) for n in names}

    def client(number):
        if number % 5 == 0:  # scripts beside the service take their turn too
            cytoscape.run(network=suids[number], groups=1)
            return None
        return api.submit({"method": "neocomplex", "network": suids[number], "push": {"groups": 1}})

    with ThreadPoolExecutor(20) as pool:
        submitted = list(filter(None, pool.map(client, names)))
    # In the order of the queue, so that no wait is for more than one job.
    queue = [job["id"] for job in api("GET", "/jobs").json()]
    assert sorted(queue) == sorted(submitted)
    assert {api.wait(job)["status"] for job in queue} == {"done"}
    writes = [r.path.split("/") for r in mock_cytoscape.requests if r.method != "GET"]
    pushing = None
    for _, _, area, suid, *rest in (parts for parts in writes if parts[2] == "networks"):
        assert area == "networks" and pushing in (None, suid)
        if rest[-1] == "cyplugin-unfinished::provenance":
            pushing = suid
        elif rest[-1] == "neocomplex::provenance":
            pushing = None
    for number, suid in suids.items():
        plain = Plain(mock_cytoscape, suid)
        assert plain.by_name("neocomplex::clusters") == {name: ["C1"] for name in names[number]}
        assert len(plain.call("GET", "groups")) == 1


def test_many_jobs_leave_memory_flat(api, tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "KEPT_JOBS", 20)
    file = api.upload(write_edges(tmp_path / "n.tsv", CLIQUE_EDGES))

    def objects_after(count):
        for _ in range(count // 10):
            api.wait([api.submit({"method": "neocomplex", "file": file}) for _ in range(10)][-1])
        gc.collect()
        return len(gc.get_objects()), threading.active_count()

    (early, threads), (late, threads_later) = objects_after(50), objects_after(450)
    assert late - early < 450 and threads_later <= threads  # less than one object a job
    assert len(api("GET", "/jobs").json()) == 20


def test_a_file_of_clusters_becomes_a_run(api, cliques, tmp_path):
    file = api.upload(write_edges(tmp_path / "found.txt", CLIQUES))
    replies = [
        api("POST", f"/networks/{cliques.suid}/runs", {"file": file, "replace": False})
        for _ in range(2)
    ]
    assert [(reply.status_code, reply.json()["name"]) for reply in replies] == [
        (201, "imported"),
        (201, "imported 2"),
    ]


def test_saving_never_overwrites(api, cliques, tmp_path):
    api.run()
    for _ in range(2):
        api("POST", f"/networks/{cliques.suid}/runs/neocomplex/export", {"format": "tsv"})
    saved = sorted(path.name for path in tmp_path.iterdir())
    assert saved == ["cliques_neocomplex-2.tsv", "cliques_neocomplex.tsv"]


def test_an_upload_cannot_choose_where_it_goes(api, tmp_path):
    target = tmp_path / "escaped.tsv"
    file = api("POST", "/files", params={"name": f"../../../..{target}"}, data=b"a\tb\n").json()[
        "id"
    ]
    assert (api("GET", f"/files/{file}").content, target.exists()) == (b"a\tb\n", False)


def test_oversized_and_deeply_nested_requests_are_refused(api):
    assert api("POST", "/jobs", data=b" " * 2**21).status_code == 413
    assert api("POST", "/jobs", data=b"[" * 100_000).status_code == 413


def test_an_oversized_upload_is_refused_before_it_is_sent(api):
    connection = HTTPConnection(api.url.removeprefix("http://"), timeout=60)
    size = {"Content-Length": str(limits.MAX_UPLOAD_BYTES + 1)}
    with closing(connection):
        connection.request("POST", "/api/v1/files?name=n.tsv", headers=size)
        assert connection.getresponse().status == 413
