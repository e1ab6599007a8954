"""What is typed is what is run, and errors speak of it as the form does."""

import pytest
from playwright.sync_api import expect

from tests.panel.steps import card, choose_file, click, field, find, row, says, switch, tab
from tests.support import EXAMPLES


def test_the_first_screen_is_one_choice_and_one_button(page, serve, cliques):
    page.goto(serve().url)
    expect(page.locator("#preview")).to_contain_text("11 proteins")
    controls = page.locator("select, textarea, input:not(.switch), main button")
    assert controls.locator("visible=true").evaluate_all("all => all.map(e => e.id)") == [
        "network",
        "run",
    ]


def test_numbers_as_people_type_them(page, serve):
    page.goto(serve().url)

    def read(text, whole=False):
        return page.evaluate("([text, whole]) => typedNumber(text, 'It', whole)", [text, whole])

    assert [read(text, True) for text in ("1,000", "1.000", "1 000", "1e3")] == [1000] * 4
    assert [read(text) for text in ("0,3", "0,300", "-1.5", "1,000,000")] == [0.3, 0.3, -1.5, 1e6]
    for text, whole in (("1,000", False), ("2,5", True), ("1,2,3", False), ("0x10", True)):
        with pytest.raises(Exception, match=f"It.*'{text}'"):
            read(text, whole)


def test_errors_use_the_labels_and_lead_to_the_field(page, serve, cliques, cytoscape):
    page.goto(serve().url)
    switch(page, "Options", "Method and its settings", "Advanced")
    field(page, "max_size").fill("4")
    field(page, "min_size").fill("1,000")
    click(page, "Find complexes")
    says(page, "Smallest complex (1000) is above Largest complex (4)")
    click(page.locator("#toast"), "Largest complex")
    expect(field(page, "max_size")).to_be_focused()
    field(page, "min_size").fill("")
    field(page, "stringency").fill("7")
    click(page, "Find complexes")
    says(page, "Invalid Stringency 7")
    said = "worded(\"No column 'min_weight'; try --min-weight.\").map(p => p && p.textContent || p)"
    assert "".join(filter(None, page.evaluate(said))) == (
        "No column 'min_weight'; try Lowest confidence."
    )

    # What is switched off does not apply.
    field(page, "stringency").fill("0,4")
    switch(page, "Advanced", on=False)
    find(page, "neocomplex")
    [run] = cytoscape.runs()
    assert (run.parameters["stringency"], run.parameters["max_size"]) == (0.4, 2000)
    tab(page, "Runs")
    expect(card(page, "neocomplex")).to_contain_text("Stringency: 0.4")


def test_across_species_with_a_token(page, serve, species, cytoscape):
    cytoscape.run(network=species["beta"])
    page.goto(serve(token="a b&c").panel_url)
    expect(page.locator("#preview")).to_contain_text("94 proteins")
    switch(page, "Options", "Use other species")
    field(page, "species").fill("alpha")
    page.get_by_placeholder("Species").fill("beta")
    page.get_by_label("Its network").select_option(label="synthetic_beta")
    click(page, "Add a species")
    page.get_by_placeholder("Species").last.fill("gamma")
    page.get_by_label("Its network").last.select_option("file")
    choose_file(page, "others", EXAMPLES / "synthetic_gamma.tsv")
    choose_file(page, "orthologs", EXAMPLES / "synthetic_orthologs.tsv")
    find(page, "neocomplex")
    row(page, "Draco2").click()
    expect(page.locator("#detail")).to_contain_text("The counterpart of")
    expect(page.locator(".picture")).not_to_have_js_property("naturalWidth", 0)
    click(page, "Species side by side")
    says(page, "Opened the network")
    tab(page, "Runs")
    for name in ("alpha", "beta", "gamma"):
        expect(card(page, "neocomplex")).to_contain_text(name)

    tab(page, "Start")
    switch(page, "Use other species", on=False)
    find(page, "neocomplex 2")
    assert [run.species for run in cytoscape.runs(species["alpha"])] == ["alpha", None]
    assert [run.species for run in cytoscape.runs(species["beta"])] == [None, "beta"]
