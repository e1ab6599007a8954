"""The panel in headless Chromium, against the mock."""

from dataclasses import replace

from playwright.sync_api import expect

import cyplugin
from tests.panel.steps import (
    card,
    choose_file,
    click,
    field,
    find,
    fits,
    row,
    says,
    settle,
    switch,
    tab,
)
from tests.support import EXAMPLES, HOSTILE, Plain, clique, until


def test_the_ten_steps_of_the_weekly_job(page, serve, mock_cytoscape):
    # 1. Load hits that have a repeat and a loop, and see what will really be clustered.
    plain = Plain(mock_cytoscape, mock_cytoscape.load(EXAMPLES / "synthetic_alpha.tsv"))
    one, two = plain.suids(["Crux1", "Crux2"])
    plain.call("POST", "edges", [{"source": two, "target": one}, {"source": one, "target": one}])
    untouched = mock_cytoscape.snapshot()["networks"][plain.suid]["views"]
    page.goto(serve().url)
    expect(page.locator("#connection")).to_contain_text("Cytoscape 3")
    for words in ("94 proteins", "Merged 1 repeated edge", "Dropped 1 loop"):
        expect(page.locator("#preview")).to_contain_text(words)
    assert fits(page)

    # 2. Choose a confidence column and a cut-off.
    switch(page, "Options", "Confidences and filters")
    field(page, "weight", "select").select_option("confidence")
    field(page, "min_weight").fill("0,3")
    expect(page.locator("#preview")).to_contain_text("with a weight below 0.3")

    # 3. The whole network, then one bait.
    find(page, "neocomplex")
    tab(page, "Start")
    plain.select(["Hydra2"])
    switch(page, "Selected proteins")
    page.get_by_label("Grow a complex").check()
    expect(page.locator("#preview")).to_contain_text("Growing from 1 selected protein")
    find(page, "grown")
    expect(page.locator(".row")).to_contain_text("Hydra5")

    # 4. Another method, and which clusters survive.
    tab(page, "Start")
    page.get_by_label("The whole network").check()
    switch(page, "Method and its settings")
    page.get_by_role("radio", name="RSRGM").check()
    find(page, "rsrgm")
    page.get_by_role("searchbox").fill("sol1")
    row(page, "Binds Sol1").click()
    expect(page.locator("#detail")).to_contain_text("The grey proteins are those partners")
    expect(page.locator("#detail tr", has_text="Sol1")).to_contain_text("members")
    tab(page, "Compare")
    page.get_by_label("First run").select_option("neocomplex")
    page.get_by_label("Second run").select_option("rsrgm")
    click(page, "Compare")
    unit = page.locator("#comparison details", has_text="Only in rsrgm").locator(
        ".entry", has_text="Ray"
    )
    unit.get_by_role("button").first.click()
    click(page, "‹ The comparison")
    expect(unit.get_by_role("button").first).to_be_focused()
    assert fits(page)

    # 5. Rank, and ask where a protein went.
    tab(page, "Runs")
    expect(card(page, "grown")).to_contain_text("Grown from Hydra2")
    expect(card(page, "grown")).to_contain_text("Lowest confidence: 0.3")
    click(card(page, "neocomplex"), "Open")
    expect(page.locator("#headline")).to_contain_text("neocomplex:")
    page.get_by_label("Sort by").select_option("size")
    expect(page.locator(".row").first).to_contain_text("Vega")
    plain.select(["Crux3"])
    click(page, "Selected")
    expect(page.locator(".row")).to_have_count(1)
    click(page, "Selected")
    page.get_by_role("searchbox").fill("orf3")
    expect(page.locator("#count")).to_contain_text("Orf3 is in the network, but in no cluster")
    page.get_by_role("searchbox").fill("vega4")
    page.locator(".row", has_text="Vega4").click()
    until(lambda: "Vega1" in plain.selected())

    # 6 and 7. Known complexes, new subunits and functions.
    click(page, "‹ All clusters")
    click(page, "Name")
    choose_file(page, "known", EXAMPLES / "synthetic_complexes.gmt")
    choose_file(page, "annotations", EXAMPLES / "synthetic_functions.gmt")
    click(page, "Name the clusters")
    page.locator(".row", has_text="Vega complex").click()
    for words in ("Candidate new subunits: Vega4", "star assembly", "q-value", "Support"):
        expect(page.locator("#detail")).to_contain_text(words)
    assert plain.by_name("neocomplex::title")["Vega1"] == "Vega complex"
    assert fits(page)

    # 8. Overlay fold changes and make the figure.
    plain.add_column("node", "logFC", "Double", {one: -2.0, two: 1.5})
    click(page, "‹ All clusters")
    click(page, "Draw")
    field(page, "color_by", "select").select_option("logFC")
    page.get_by_role("searchbox").fill("vega1 hydra2")
    for tick in page.locator("#clusters [data-tick]").all():
        tick.check()
    before = set(plain.root("GET", "networks"))
    for button, outcome in [
        ("Apply the fill", "by logFC"),
        ("Draw the map", "map"),
        ("Make groups", "Grouped 2 clusters"),
        ("Open together", "Opened"),
        ("Overview network", "overview"),
    ]:
        click(page.locator("#drawing"), button)
        says(page, outcome)
        settle(page)
    together, overview = (
        Plain(mock_cytoscape, n) for n in sorted(set(plain.root("GET", "networks")) - before)
    )
    assert {"Vega1", "Hydra2"} <= set(together.by_name("SUID")) and len(overview.rows("node")) == 2
    assert "by logFC" in plain.view["style"]

    # 9. A table and a methods sentence.
    click(page, "Export")
    expect(page.locator("#methods-text")).to_contain_text("below 0.3")
    for title, has, lacks in (("TSV", "Crux1", "<svg"), ("SVG", "Vega complex", "Crux1")):
        with page.expect_download() as download:
            click(page, title)
        text = download.value.path().read_text()
        assert has in text and lacks not in text
    click(page, "Clear the ticks")
    expect(page.locator("#clusters :checked")).to_have_count(0)

    # 10. Next week: both sides have restarted, and there is new data.
    plain.suid = mock_cytoscape.reopen_session()[plain.suid]
    page.goto(serve().url)
    page.get_by_label("Network", exact=True).select_option(label="synthetic_alpha")
    tab(page, "Runs")
    click(card(page, "neocomplex"), "Open")
    expect(page.locator(".row", has_text="Vega complex")).to_be_visible()
    fresh = [node["SUID"] for node in plain.call("POST", "nodes", ["New1", "New2", "New3", "New4"])]
    plain.call("POST", "edges", [{"source": a, "target": b} for a, b in clique(fresh)])
    tab(page, "Runs")
    click(card(page, "neocomplex"), "Repeat")
    expect(page.locator(".row", has_text="New1")).to_be_visible()
    tab(page, "Runs")
    for left in (3, 2, 1, 0):
        page.get_by_role("button", name="Remove").first.click()
        click(page, "Remove it")
        expect(page.locator("[data-run]")).to_have_count(left)
    assert not [name for name in plain.columns("node") if "::" in name]
    assert plain.view["style"] == untouched[0]["style"]


def test_three_thousand_clusters_are_drawn_as_they_scroll_in(page, serve, mock_cytoscape):
    mock_cytoscape.add_network(
        "n", [e for n in range(3000) for e in clique([f"a{n}", f"b{n}", f"c{n}"])]
    )
    page.goto(serve().url)
    expect(page.locator("#preview")).to_contain_text("9,000 proteins")
    find(page, "neocomplex")
    expect(page.locator(".row")).to_have_count(30)
    page.locator(".row").last.scroll_into_view_if_needed()
    expect(page.locator(".row")).to_have_count(60)
    page.get_by_role("searchbox").fill("b2999")
    expect(page.locator("#count")).to_have_text("1 of the run’s 3,000 clusters matches.")


def test_a_large_cluster_is_readable_whole_and_short(page, serve, mock_cytoscape):
    mock_cytoscape.add_network("n", clique([f"P{n}" for n in range(145)]))
    page.goto(serve().url)
    find(page, "neocomplex")
    page.locator(".row").click()
    expect(page.locator("#detail")).to_contain_text("Drag to see the rest")
    picture = page.locator(".picture")
    svg = page.request.get(picture.evaluate("image => image.src")).text()
    assert all(f">P{n}<" in svg for n in range(145))
    assert picture.evaluate("image => 12 * image.width / image.naturalWidth") >= 9
    assert page.locator("#detail").evaluate("pane => pane.scrollHeight / pane.clientHeight") < 2
    click(page, "Show all of it")
    assert picture.evaluate("image => image.width <= image.parentNode.clientWidth")


def test_variants_fold_and_parts_are_offered(page, serve, cliques, cytoscape):
    result = cyplugin.neocomplex(cytoscape.pull())
    whole = result.clusters[0]
    kin = [
        replace(whole, name=name, parent="C1", relation=relation)
        for name, relation in (("C3", "variant"), ("C4", "part"))
    ]
    cytoscape.push(replace(result, clusters=[*result.clusters, *kin]))
    page.goto(serve().url)
    expect(page.locator("#preview")).to_contain_text("11 proteins")
    tab(page, "Results")
    expect(page.locator("#count")).to_contain_text("1 variant is folded")
    expect(row(page, "variant of C1")).to_have_count(0)
    page.get_by_role("button", name="1 part, 1 variant").click()
    expect(row(page, "variant of C1")).to_be_visible()
    page.locator(".row").first.click()
    page.locator("#detail").get_by_role("button", name="C4").click()
    expect(page.locator("#detail h2")).to_contain_text("part of C1")


def test_markup_in_names_stays_text(page, serve, mock_cytoscape, cytoscape, tmp_path):
    markup = HOSTILE[0]
    edges = clique([*HOSTILE, "</text><script>window.hacked=1</script>", "d"])
    mock_cytoscape.add_network(markup, edges, edge_columns={markup: [1.0] * 6})
    known = tmp_path / "known.gmt"
    known.write_text(f"id\t{markup}\t{markup}\td\t=1+1\t{markup}2\n")
    cytoscape.run(weight=markup, known=known)
    page.goto(serve().url)
    for name in ("Runs", "Results"):
        tab(page, name)
        expect(page.locator("main")).to_contain_text(markup)
    page.locator(".row").click()
    expect(page.locator("#detail td").get_by_text(markup, exact=True)).to_be_visible()
    expect(page.locator(".picture")).not_to_have_js_property("naturalWidth", 0)
    assert page.locator("img[src=x]").count() == 0 and page.evaluate("window.hacked") is None
