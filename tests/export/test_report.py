"""The report and its methods paragraph."""

import shutil
from dataclasses import replace

import networkx as nx
import pytest

import cyplugin
from cyplugin.core.result import Result
from cyplugin.export.methods_text import citations, methods_paragraph
from cyplugin.export.report import html_report
from cyplugin.methods.catalogue import METHODS
from tests.export.pictures import changed, result_of
from tests.support import CLIQUE_EDGES, HOSTILE, ROOT, clique


def test_every_cluster_has_a_row_and_a_card_with_its_picture():
    result = result_of([[f"p{n}_{m}" for m in range(3)] for n in range(200)])
    page = html_report(result)
    assert page.count("<tr data-name") == page.count('<div class="picture"><svg') == 200


def test_the_report_is_self_contained_and_names_stay_text():
    names = [*HOSTILE, "<b>\x01", "</script>"]
    result = result_of([names], titles=names[:1], graph=nx.Graph(clique(names), name=HOSTILE[0]))
    page = html_report(replace(result, caveats=(HOSTILE[0],)))
    assert "&lt;img src=x" in page and page.count("<script") == page.count("</script>") == 1
    assert not any(text in page for text in ("<img", "<link", "\x01", 'src="', 'href="http'))


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_table_searches_folds_and_sorts(tmp_path):
    from playwright.sync_api import sync_playwright

    result = result_of(["abcdef", ["wee", "x", "y"], [*"abcde", "Zed"], "abc"])
    result = changed(result, "C3", parent="C1", relation="variant")
    result = changed(result, "C4", parent="C1", relation="part")
    cyplugin.write_result(result, tmp_path / "r.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((tmp_path / "r.html").as_uri())

        def listed():
            return page.locator("tbody tr:visible a").all_inner_texts()

        assert listed() == ["C1", "C4", "C2"]
        page.fill("#search", "zed")
        assert (listed(), page.locator("article:visible h3").all_inner_texts()) == (["C3"], ["C3"])
        page.fill("#search", "")
        page.click("text=1 variant")
        assert listed() == ["C1", "C3", "C4", "C2"]
        page.click("th >> text=Proteins")
        assert listed() == ["C2", "C1", "C3", "C4"]


def test_the_paragraph_discloses_our_growth_rule():
    ours = cyplugin.neocomplex(nx.Graph(CLIQUE_EDGES))
    departure = METHODS["neocomplex"].departure(ours.parameters)
    assert "cyplugin's" in departure and "growth" in departure
    assert departure in methods_paragraph(ours) and "Ma et al., 2017" in methods_paragraph(ours)
    papers = cyplugin.neocomplex(nx.Graph(CLIQUE_EDGES), growth="density")
    assert departure not in methods_paragraph(papers)


def test_the_paragraph_credits_confidences_only_where_they_counted():
    graph = nx.Graph([(a, b, {"weight": 0.9}) for a, b in CLIQUE_EDGES])
    assert "“weight”" in methods_paragraph(cyplugin.neocomplex(graph))
    ignored = methods_paragraph(cyplugin.neocomplex(graph, growth="density"))
    assert "“weight”" not in ignored and "did not weigh" in ignored


def test_the_paragraph_holds_statements_and_no_log_lines():
    result: Result = result_of(["abc"]).told(
        "Step", "3 of 4 joined", methods="It was done.", citations=("A 2020.",)
    )
    assert "It was done." in methods_paragraph(result) and "joined" not in methods_paragraph(result)
    assert citations(result) == ["A 2020."]


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/stored").glob("*result*.json")), ids=lambda p: p.name
)
def test_a_stored_result_has_a_whole_paragraph(path):
    result = cyplugin.read_result(path)
    text = methods_paragraph(result)
    assert "detected with" in text and text.endswith("shared).")
    assert ("known complexes" in text) == any(cluster.known for cluster in result.clusters)
    assert not any(note in text for note in result.notes)
