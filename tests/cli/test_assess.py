"""`diff`, `compare` and measurements on the command line."""

import io

import pandas as pd
import pytest
from click.testing import CliRunner

from cyplugin import InputError
from cyplugin.cli import cli
from tests.support import EXAMPLES

ALPHA, TREATED = EXAMPLES / "synthetic_alpha.tsv", EXAMPLES / "synthetic_treated.tsv"
KNOWN = EXAMPLES / "synthetic_complexes.gmt"


@pytest.fixture
def table(mock_cytoscape):
    """Runs a command, and gives the table that it printed."""

    def call(*arguments):
        runner = CliRunner(env={"CYPLUGIN_CYREST": mock_cytoscape.url}, catch_exceptions=False)
        done = runner.invoke(cli, [*map(str, arguments)])
        assert done.exit_code == 0, done.output
        return pd.read_csv(io.StringIO(done.stdout), sep="\t") if done.stdout else None

    return call


def test_files_and_open_networks_give_one_diff(table, mock_cytoscape, cytoscape):
    from_files = table("diff", ALPHA, TREATED, "--known", KNOWN)
    assert from_files.loc[0, ["name", "change"]].tolist() == ["Vega complex", "lost"]
    assert not cytoscape.networks()
    suids = [mock_cytoscape.load(path) for path in (ALPHA, TREATED)]
    names = [cytoscape.networks()[suid] for suid in suids]
    assert table("diff", *names, "--known", KNOWN, "--no-push").equals(from_files)
    assert len(cytoscape.networks()) == 2
    assert table("diff", names[0], TREATED, "--known", KNOWN).equals(from_files)
    assert len(cytoscape.networks()) > 2


def test_diff_writes_a_picture_and_refuses_other_formats_before_the_work(table, tmp_path):
    table("diff", ALPHA, TREATED, "-o", tmp_path / "diff.svg")
    assert "Vega1" in (tmp_path / "diff.svg").read_text()
    with pytest.raises(InputError, match="tsv"):
        table("diff", tmp_path / "absent.tsv", TREATED, "-o", tmp_path / "diff.gmt")


def test_compare_shows_names_and_puts_what_changed_first(table, tmp_path):
    for path in (ALPHA, TREATED):
        table("detect", path, "--known", KNOWN, "-o", tmp_path / f"{path.stem}.json")
    rows = table("compare", *sorted(tmp_path.glob("*.json")))
    assert rows.loc[0, ["change", "name"]].tolist() == ["only in first", "Vega complex"]
    assert "Vega1" in rows["only_first"][0] and rows["change"].iloc[-1] == "identical"


def test_measurements_are_summed_up_during_a_run_or_after_it(table, tmp_path):
    measuring = ("--measurements", EXAMPLES / "synthetic_hits.tsv")
    table("detect", ALPHA, "-o", tmp_path / "clusters.json")
    during = table("detect", ALPHA, "--format", "tsv", *measuring)
    after = table("enrich", tmp_path / "clusters.json", "--network", ALPHA, *measuring)
    columns = ["mean", "measured", "shift_fdr"]
    assert during[columns].equals(after[columns]) and during["mean"].max() > 2
