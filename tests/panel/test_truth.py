"""The panel never shows what is no longer so."""

from threading import Event

import pytest
from playwright.sync_api import expect

from tests.panel.steps import card, click, field, find, row, says, settle, switch, tab
from tests.support import CLIQUE_EDGES, Plain, clique, until


@pytest.fixture
def hold(mock_cytoscape):
    """Makes the next job wait in its first write, until the returned event is set."""
    released = Event()

    def start():
        mock_cytoscape.inject(
            "call", method="POST", path="columns", callback=lambda: released.wait(60)
        )
        return released

    yield start
    released.set()


def test_a_restart_that_reuses_suids_shows_the_new_network(page, serve, mock_cytoscape):
    mock_cytoscape.restart()
    suid = mock_cytoscape.add_network("n", CLIQUE_EDGES)
    page.goto(serve().url)
    find(page, "neocomplex")
    mock_cytoscape.restart()
    assert mock_cytoscape.add_network("n", clique("pqrs")) == suid
    expect(page.locator("#no-results")).to_be_visible()
    tab(page, "Start")
    expect(page.locator("#preview")).to_contain_text("4 proteins")


def test_a_renamed_node_and_an_edited_weight_reach_the_open_run(page, serve, mock_cytoscape):
    weights = {"weight": [0.9] * len(CLIQUE_EDGES)}
    suid = mock_cytoscape.add_network("n", CLIQUE_EDGES, edge_columns=weights)
    plain = Plain(mock_cytoscape, suid)
    page.goto(serve().url)
    find(page, "neocomplex")
    expect(page.locator("#changes")).to_be_hidden()
    edge = plain.rows("edge")[0]["SUID"]
    plain.call("PUT", "tables/defaultedge", {"data": [{"SUID": edge, "weight": 0.1}]})
    expect(page.locator("#changes")).to_be_visible()
    [node] = plain.suids("a")
    plain.call("PUT", "tables/defaultnode", {"data": [{"SUID": node, "name": "Renamed"}]})
    expect(row(page, "Renamed")).to_be_visible()


def test_a_click_on_a_replaced_run_selects_nothing_else(page, serve, cliques, cytoscape):
    page.goto(serve().url)
    find(page, "neocomplex")
    page.evaluate("watch.dueAt = Infinity")  # as between two looks at a large network
    cliques.select("fghi")
    cytoscape.run(selection=True)
    cliques.select([])
    page.locator(".row").first.click()
    says(page, "has just changed")
    expect(page.locator(".row")).to_have_count(1)
    assert cliques.selected() == []


def test_cytoscape_that_is_back_is_not_called_unreachable(page, serve, cliques):
    cliques.mock.stop()
    page.goto(serve().url)
    expect(page.locator("#notice")).to_contain_text("start Cytoscape Desktop")
    cliques.mock.start()
    expect(page.locator("#preview")).to_contain_text("11 proteins")
    cliques.mock.stop()
    click(page, "Find complexes")
    says(page, "Cannot reach Cytoscape")
    cliques.mock.start()
    expect(page.locator("body")).not_to_contain_text("Cannot reach", use_inner_text=True)


def test_each_job_has_its_own_name_and_its_own_cancel(page, serve, cliques, cytoscape, hold):
    page.goto(serve().url)
    expect(page.locator("#preview")).to_contain_text("11 proteins")
    released = hold()
    for count in (1, 2, 3):
        click(page, "Find complexes")
        expect(page.locator(".job")).to_have_count(count)
    page.reload()
    expect(page.locator(".job")).to_have_count(3)
    click(page.locator(".job").nth(1), "Cancel")
    says(page, "cancelled")
    released.set()
    settle(page)
    assert [run.name for run in cytoscape.runs()] == ["neocomplex", "neocomplex 2"]


def test_a_finished_job_leaves_the_user_where_they_are(page, serve, cliques, hold):
    page.goto(serve().url)
    expect(page.locator("#preview")).to_contain_text("11 proteins")
    released = hold()
    click(page, "Find complexes")
    expect(page.locator(".job")).to_be_visible()
    switch(page, "Options", "Method and its settings")
    field(page, "stringency").fill("0.4")
    released.set()
    says(page, "is ready")
    expect(field(page, "stringency")).to_be_focused()
    expect(field(page, "stringency")).to_have_value("0.4")
    click(page, "Open it")
    expect(page.locator("#list-pane")).to_be_focused()


def test_a_failed_export_and_a_failed_remove_say_so(page, serve, cliques):
    page.goto(serve().url)
    find(page, "neocomplex")
    click(page, "Export")
    page.get_by_label("How many clusters").fill("1000")
    cliques.mock.stop()
    click(page, "TSV")
    says(page, "Cannot reach Cytoscape")
    cliques.mock.start()
    tab(page, "Runs")
    cliques.mock.inject("fail", method="DELETE", path="columns", times=None)
    click(page, "Remove")
    click(page, "Remove it")
    says(page, "refused")
    expect(card(page, "neocomplex")).to_contain_text("did not finish")
    cliques.mock.clear_faults()
    click(page, "Remove the rest")
    expect(page.locator("#run-list")).to_contain_text("no runs yet")
    assert not [name for name in cliques.columns("node") if "::" in name]


def test_a_reload_keeps_the_network_and_the_run(page, serve, cliques, cytoscape):
    for name in ("older", "newer"):
        cytoscape.run(name=name)
    cliques.mock.add_network("current", clique("pqrs"))
    page.goto(serve().url)
    page.get_by_label("Network", exact=True).select_option(label="cliques")
    tab(page, "Runs")
    click(card(page, "older"), "Open")
    expect(page.locator("#headline")).to_be_visible()
    page.reload()
    expect(page.locator("#headline")).to_contain_text("older:")
    row(page, "C2").press("Enter")
    expect(page.locator("#detail")).to_be_focused()
    until(cliques.selected)
    page.keyboard.press("Escape")
    expect(row(page, "C2")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_label("Tick C2")).to_be_focused()
    page.get_by_role("searchbox").press_sequentially("c1")
    expect(page.locator(".row")).to_have_count(1)
