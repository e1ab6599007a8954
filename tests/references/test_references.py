"""Downloading reference data from a local server, and using it."""

import socket
from datetime import date
from threading import Event

import networkx as nx
import pytest
from click.testing import CliRunner

import cyplugin
from cyplugin.cli.references import references
from cyplugin.core.errors import CancelledError, CypluginError, InputError
from cyplugin.references import get_references, list_references
from cyplugin.workflow.naming import Naming, name_result
from cyplugin.workflow.references import reference_background
from tests.references import publishers
from tests.references.publishers import ACCESSIONS, ARMS, CORE
from tests.support import clique


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with publishers.publishing(monkeypatch, tmp_path / "cache") as started:
        yield started


@pytest.fixture
def closed():
    """The address of a port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def named(*cliques, **naming):
    graph = nx.Graph([edge for members in cliques for edge in clique(list(members))])
    return name_result(cyplugin.neocomplex(graph), Naming(references="human", **naming))


def accessions():
    return [[ACCESSIONS[gene] for gene in genes] for genes in (CORE, ARMS)]


def human():
    return list_references()[0]


def test_one_download_gives_names_symbols_and_citations(server):
    seen = []
    bundle = get_references("Homo sapiens", progress=lambda *report: seen.append(report))
    assert bundle.complete and {file.fetched for file in bundle.files} == {date.today().isoformat()}
    assert 0.5 < seen[-1][0] <= 1 and any("go-basic.obo" in message for _, message in seen)
    server.requests.clear()
    result = named(*accessions())
    assert {c.title: sorted(c.labels) for c in result.clusters} == {
        "20S proteasome": CORE,
        "Arp2/3 protein complex": ARMS,
    }
    [said] = [each for each in result.statements if each.topic == "Reference data"]
    assert "CC0" in said.text and bundle.files[0].fetched in said.text and len(said.citations) == 3
    assert get_references(9606) == bundle and not server.requests


def test_nothing_is_fetched_unasked(server):
    with pytest.raises(InputError, match="cyplugin references get human"):
        named(CORE)
    assert not human().complete and not server.requests


def test_the_users_files_come_first_and_only_what_served_is_cited():
    get_references("human")
    result = named(CORE, ARMS, known={"mine": CORE})
    assert {cluster.title for cluster in result.clusters} == {"mine", "Arp2/3 protein complex"}
    assert "Complex Portal" not in " ".join(each.text for each in result.statements)


def test_old_names_and_entrez_ids_join_and_no_known_complex_is_no_error():
    get_references("human")
    for names in ([f"OLD{gene}" for gene in ARMS], map(str, range(5005, 5010))):
        [cluster] = named(names).clusters
        assert (sorted(cluster.labels), cluster.known) == (ARMS, None)


def test_another_organisms_network_is_refused():
    get_references("human")
    with pytest.raises(InputError, match="right organism"):
        named(["PSMA1", "PRE1", "PRE2", "PRE3", "PRE4"])


def test_the_background_is_strings_network_by_gene():
    get_references("human")
    network = reference_background(Naming(references="human"))
    assert (sorted(network.labels), network.edge_count) == (ARMS + CORE, 20)
    assert set(network.weights) == {0.9} and "Q90000" in network.aliases["uniprot"]


def test_a_download_that_breaks_off_is_tried_again(server):
    server.breaking += [publishers.GAF, publishers.GAF]
    assert get_references("human").complete


def test_gos_earlier_address_serves_if_the_new_one_is_missing(server):
    earlier = "/current.geneontology.org/annotations/goa_human.gaf.gz"
    server.files[earlier] = server.files.pop(publishers.GAF)
    assert get_references("human").file("annotations").url.endswith(earlier)


@pytest.mark.parametrize("path", publishers.files())
@pytest.mark.parametrize("fault", ["cut", "login page", "gone"])
def test_a_failed_refresh_keeps_the_earlier_files(server, tmp_path, path, fault):
    before = get_references("human")
    if fault == "cut":
        server.breaking += [path] * 3
    elif fault == "gone":
        del server.files[path]
    else:
        server.files[path] = b"<html><body>Please log in to the guest network</body></html>"
    with pytest.raises(CypluginError, match="Could not get"):
        get_references("human", refresh=True)
    assert human() == before and not list(tmp_path.rglob("*.new"))


def test_the_other_publishers_serve_when_one_fails_and_are_not_fetched_twice(server):
    portal = server.files.pop(publishers.PORTAL)
    with pytest.raises(CypluginError, match=r"Complex Portal.*404"):
        get_references("human")
    assert "lacks the Complex Portal" in named(CORE, ARMS).notes[-1]
    server.files[publishers.PORTAL], server.requests[:] = portal, []
    assert get_references("human").complete and len(server.requests) == 1


def test_a_file_damaged_in_the_cache_is_fetched_again():
    get_references("human").file("network").path.write_bytes(b"")
    assert human().missing == ("STRING 12.0",) and get_references("human").complete


def test_offline_the_cache_serves_and_a_download_says_why_not(monkeypatch, closed):
    get_references("human")
    monkeypatch.setenv("CYPLUGIN_MIRROR", f"http://{closed}")
    assert get_references("human").complete and named(CORE).clusters[0].known
    with pytest.raises(CypluginError, match="check that you are online"):
        get_references("yeast")


def test_a_proxy_is_used_and_its_password_is_never_shown(server, monkeypatch, closed):
    monkeypatch.setenv("HTTP_PROXY", f"http://me:secret@{closed}")
    with pytest.raises(CypluginError, match="proxy did not connect") as failure:
        get_references("human")
    assert "secret" not in str(failure.value)
    monkeypatch.setenv("HTTP_PROXY", server.url)
    assert get_references("human").complete
    assert all(path.startswith("http://") for path, _ in server.requests)


def test_no_login_of_the_users_is_sent(server, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login me password secret\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    get_references("human")
    assert not any("Authorization" in headers for _, headers in server.requests)


def test_cancelling_leaves_no_half_of_a_publishers_files(tmp_path):
    cancel = Event()
    with pytest.raises(CancelledError):
        get_references(
            "human", cancel=cancel, progress=lambda _, what: "gaf" in what and cancel.set()
        )
    assert [file.role for file in human().files] == ["complexes"]
    assert not list(tmp_path.rglob("go-basic.obo"))


def test_the_commands_show_sources_and_the_state_of_the_cache():
    run = CliRunner().invoke
    assert "CC BY 4.0" in run(references, ["get", "homo", "sapiens"]).output
    assert run(references, ["list"]).output.count(date.today().isoformat()) == 1
    assert "choose from: human" in str(run(references, ["get", "dodo"]).exception)
