"""The panel in headless Chromium, against the mock."""

from playwright.sync_api import expect

from tests.support import EXAMPLES, HOSTILE, Plain, clique, until


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def find(page, name):
    click(page, "Find complexes")
    expect(page.locator("#headline")).to_contain_text(f"{name}:")


def fits(page):
    panes = page.locator("body, .page, .pane")
    return panes.evaluate_all("all => all.every(pane => pane.scrollWidth <= pane.clientWidth)")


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
    expect(page.get_by_label("Confidence column")).to_have_value("confidence")
    page.get_by_label("Cut-off").fill("0,3")
    expect(page.locator("#preview")).to_contain_text("with a weight below 0.3")

    # 3. The whole network, then one bait.
    find(page, "neocomplex")
    tab(page, "Start")
    plain.select(["Hydra2"])
    page.get_by_label("Grow a complex").check()
    expect(page.locator("#preview")).to_contain_text("Growing from 1 selected protein")
    find(page, "grown")
    expect(page.locator(".row")).to_contain_text("Hydra5")

    # 4. Another method, and which clusters survive.
    tab(page, "Start")
    page.get_by_label("The whole network").check()
    page.get_by_label("RSRGM").check()
    find(page, "rsrgm")
    page.get_by_label("Show", exact=True).select_option("units")
    page.locator(".row", has_text="Ray").click()
    expect(page.locator("#detail")).to_contain_text("Binds")
    tab(page, "Runs")
    page.get_by_label("First run").select_option("neocomplex")
    page.get_by_label("Second run").select_option("rsrgm")
    click(page, "Compare")
    expect(page.locator("#comparison")).to_contain_text("Only in rsrgm")
    assert fits(page)

    # 5. Rank, and ask where a protein went.
    page.locator("[data-run=neocomplex]").get_by_role("button", name="Open").click()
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
    page.set_input_files("#known", EXAMPLES / "synthetic_complexes.gmt")
    page.set_input_files("#annotations", EXAMPLES / "synthetic_functions.gmt")
    click(page, "Name the clusters")
    page.locator(".row", has_text="Vega complex").click()
    for words in ("Candidate new subunits: Vega4", "star assembly"):
        expect(page.locator("#detail")).to_contain_text(words)
    assert plain.by_name("neocomplex::title")["Vega1"] == "Vega complex"
    assert fits(page)

    # 8. Overlay fold changes and make the figure.
    plain.add_column("node", "logFC", "Double", {one: -2.0, two: 1.5})
    click(page, "‹ All clusters")
    click(page, "Draw")
    page.get_by_label("Fill nodes by").select_option("logFC")
    for button, outcome in [
        ("Apply the style", "by logFC"),
        ("Lay out by cluster", "Laid out"),
        ("Make groups", "Grouped 1 cluster"),
        ("Open subnetworks", "Vega complex"),
        ("Overview network", "overview"),
    ]:
        click(page, button)
        expect(page.locator("#toast")).to_contain_text(outcome)
    assert "by logFC" in plain.view["style"]

    # 9. A table and a methods sentence.
    click(page, "Export")
    expect(page.locator("#methods-text")).to_contain_text("cut-off of 0.3")
    with page.expect_download() as download:
        page.get_by_role("link", name="Table (TSV)").click()
    assert "Vega complex" in download.value.path().read_text()

    # 10. Next week: both sides have restarted, and there is new data.
    plain.suid = mock_cytoscape.reopen_session()[plain.suid]
    page.goto(serve().url)
    page.get_by_label("Network", exact=True).select_option(label="synthetic_alpha")
    tab(page, "Runs")
    card = page.locator("[data-run=neocomplex]")
    card.get_by_role("button", name="Open").click()
    expect(page.locator(".row", has_text="Vega complex")).to_be_visible()
    fresh = [node["SUID"] for node in plain.call("POST", "nodes", ["New1", "New2", "New3", "New4"])]
    plain.call("POST", "edges", [{"source": a, "target": b} for a, b in clique(fresh)])
    tab(page, "Runs")
    card.get_by_role("button", name="Repeat").click()
    expect(page.locator(".row", has_text="New1")).to_be_visible()
    tab(page, "Runs")
    for left in (3, 2, 1, 0):
        page.get_by_role("button", name="Remove").first.click()
        click(page, "Remove it")
        expect(page.locator("[data-run]")).to_have_count(left)
    assert not [name for name in plain.columns("node") if "::" in name]
    assert plain.view["style"] == untouched[0]["style"]


def test_across_species_with_a_token(page, serve, species, cytoscape):
    cytoscape.run(network=species["beta"])
    page.goto(serve(token="a b&c").panel_url)
    page.get_by_text("Use other species").click()
    page.get_by_label("This network’s species").fill("alpha")
    page.get_by_placeholder("Other species").fill("beta")
    page.get_by_label("Its network").select_option(label="synthetic_beta")
    click(page, "Add a species")
    page.get_by_placeholder("Other species").last.fill("gamma")
    page.get_by_label("Its network").last.select_option("file")
    page.locator(".other input[type=file]").last.set_input_files(EXAMPLES / "synthetic_gamma.tsv")
    page.set_input_files("#orthologs", EXAMPLES / "synthetic_orthologs.tsv")
    page.get_by_text("Use other species").click()
    find(page, "neocomplex 2")
    page.locator(".row", has_text="Draco2").click()
    expect(page.locator("#detail")).to_contain_text("The counterpart of")
    expect(page.locator(".picture")).not_to_have_js_property("naturalWidth", 0)
    click(page, "Species side by side")
    expect(page.locator("#toast")).to_contain_text("Opened the network")
    assert [run.species for run in cytoscape.runs(species["beta"])] == [None, "beta"]


def test_a_stopped_cytoscape_a_bad_value_and_cancelling(page, serve, cliques):
    cliques.mock.stop()
    page.goto(serve().url)
    expect(page.locator("#notice")).to_contain_text("start Cytoscape Desktop")
    cliques.mock.start()
    expect(page.locator("#preview")).to_contain_text("11 proteins")
    page.get_by_label("RSRGM").check()
    page.get_by_text("Advanced").click()
    page.fill("[name=restarts]", "many")
    click(page, "Find complexes")
    expect(page.locator("#toast")).to_contain_text("Invalid restarts 'many'")
    page.select_option("[name=solver]", "restarts")
    for name in ("restarts", "iterations"):
        page.fill(f"[name={name}]", "10000")
    click(page, "Find complexes")
    expect(page.locator("#job")).to_be_visible()
    page.reload()
    click(page, "Cancel")
    expect(page.locator("#toast")).to_contain_text("cancelled")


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
    expect(page.locator("#count")).to_have_text("1 of 3,000 clusters")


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
