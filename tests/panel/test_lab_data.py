"""A lab's own files, from the first screen to a finding."""

from playwright.sync_api import expect

from tests.panel.steps import card, choose_file, click, field, find, fits, row, says, switch, tab
from tests.references.publishers import ARMS, CORE, publishing
from tests.support import EXAMPLES

ALPHA = EXAMPLES / "synthetic_alpha.tsv"


def test_pull_downs_open_as_a_network_with_their_baits(page, serve, cytoscape):
    page.goto(serve().url)
    page.get_by_label("Your file").set_input_files(EXAMPLES / "synthetic_pull_downs.tsv")
    click(page.locator("#preview"), "Background network")
    choose_file(page, "background", ALPHA)
    expect(page.locator("#preview")).to_contain_text("known interactions")
    find(page, "neocomplex")
    assert list(cytoscape.networks().values()) == ["synthetic_pull_downs"]
    page.get_by_role("searchbox").fill("comet1")
    row(page, "Vega1").first.click()
    expect(page.locator("#detail tr", has_text="Comet1").first).to_contain_text("members")
    tab(page, "Runs")
    expect(card(page, "neocomplex")).to_contain_text("Background network: synthetic_alpha.tsv")


def test_one_button_fetches_what_a_hit_list_needs(page, serve, tmp_path, monkeypatch):
    hits = tmp_path / "hits.tsv"
    rows = [f"{gene}\t{2 if gene in ARMS else 0}.{n}" for n, gene in enumerate(CORE + ARMS)]
    hits.write_text("\n".join(["gene\tlogFC", *rows]))
    with publishing(monkeypatch, tmp_path / "cache"):
        page.goto(serve().url)
        page.get_by_label("Your file").set_input_files(hits)
        expect(page.locator("#preview")).to_contain_text("lists proteins")
        switch(page, "Options", "Reference data, for names and background")
        field(page, "references", "select").select_option("human")
        click(page, "Download them")
        expect(page.locator("#preview")).to_contain_text("10 proteins")
        find(page, "neocomplex")
    expect(row(page, "20S proteasome")).to_be_visible()
    click(page, "Measure")
    field(page, "measure", "select").select_option("logFC")
    click(page, "Test each cluster")
    page.get_by_label("Sort by").select_option("mean")
    expect(page.locator(".row").first).to_contain_text("mean 2.70")
    click(page, "Reverse the order")
    expect(page.locator(".row").first).to_contain_text("mean 0.20")
    click(page, "Name")
    click(page, "Clear the names")
    expect(row(page, "20S proteasome")).to_have_count(0)


def test_two_conditions(page, serve, mock_cytoscape):
    mock_cytoscape.load(ALPHA)
    page.goto(serve().url)
    expect(page.locator("#preview")).to_contain_text("94 proteins")
    tab(page, "Compare")
    click(page, "Two conditions")
    page.get_by_label("First condition").select_option(label="synthetic_alpha")
    page.get_by_label("Second condition").select_option("file")
    choose_file(page, "second", EXAMPLES / "synthetic_treated.tsv")
    switch(page, "Options", "Names, and function as evidence")
    choose_file(page, "known", EXAMPLES / "synthetic_complexes.gmt")
    click(page, "Find the changes")
    entry = page.locator("#difference .entry").first
    expect(entry).to_contain_text("Vega complex")
    entry.get_by_role("button", name="Picture").click()
    expect(entry.locator(".picture")).not_to_have_js_property("naturalWidth", 0)
    assert fits(page)
    with page.expect_download() as download:
        click(page, "TSV")
    assert "\tlost\t" in download.value.path().read_text()
    click(page, "Show in Cytoscape")
    says(page, "Opened")
