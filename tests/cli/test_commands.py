"""The command line, as people call it."""

import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from cyplugin.cli import main
from tests.support import CLIQUE_EDGES, CLIQUES, EXAMPLES, clique, http, python, until, write_edges

ALPHA = EXAMPLES / "synthetic_alpha.tsv"
KNOWN = EXAMPLES / "synthetic_complexes.gmt"


@pytest.fixture
def cli(capfd, monkeypatch, tmp_path, mock_cytoscape):
    """Runs a command in a scratch folder against the mock; gives stdout, stderr and exit code."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CYPLUGIN_CYREST", mock_cytoscape.url)
    monkeypatch.setattr(
        "cyplugin.cli.gc", type("Untouched", (), {"set_threshold": id, "freeze": list})
    )
    write_edges(tmp_path / "n.tsv", CLIQUE_EDGES)

    def call(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["cyplugin", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capfd.readouterr()
        assert ended.value.code == code, printed.err
        return printed

    return call


def table(text):
    header, *rows = (line.split("\t") for line in text.splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("method", ["neocomplex", "rsrgm"])
def test_detect_prints_data_on_stdout_and_messages_on_stderr(cli, method):
    out, err = cli("detect", "n.tsv", "--method", method)
    assert sorted(sorted(line.split("\t")) for line in out.splitlines()) == CLIQUES
    assert "11 proteins, 22 interactions" in err


def test_detect_writes_each_format(cli, tmp_path):
    names = [f"out.{extension}" for extension in ("txt", "tsv", "gmt", "json", "cx2", "html")]
    assert cli("detect", ALPHA, "--known", KNOWN, *(f"-o{name}" for name in names)).out == ""
    assert all("Vega1" in (tmp_path / name).read_text() for name in names)
    for name in names[:4]:
        arguments = ("--reference", KNOWN, "--network", ALPHA, "--json")
        assert json.loads(cli("evaluate", name, *arguments).out)["precision"] == 1


def test_run_list_add_export_repeat_and_remove(cli, cliques):
    before = cliques.mock.snapshot()
    assert "Found 2 complexes" in cli("run", "--name", "mine", "--min-size", 4, "--no-style").out
    assert cliques.view["style"] == "default"
    assert cli("runs", "--network", "cliques").out.splitlines()[1].split()[:3] == [
        "mine",
        "neocomplex",
        "2",
    ]
    assert "Opened the network" in cli("add", "mine", "--subnetworks", "C2", "--layout").err
    assert [row["size"] for row in table(cli("export", "mine").out)] == ["5", "5"]
    cli("repeat", "mine", "--name", "again")
    assert json.loads(cli("runs", "--json").out)[1]["parameters"]["min_size"] == 4
    assert "2 shared (2 identical)" in cli("compare", "mine", "again").err
    cli("export", "mine", "-o", "mine.txt")
    cli("push", "mine.txt")
    for name in ("mine", "again", "imported"):
        cli("remove", name, "--network", cliques.suid)
    assert cliques.mock.snapshot() == before


def test_aligning_then_detecting_across_species(cli):
    networks = {name: EXAMPLES / f"synthetic_{name}.tsv" for name in ("alpha", "beta", "gamma")}
    given = [f"--network={name}={path}" for name, path in networks.items()]
    cli("align", *given, *EXAMPLES.glob("*.evals"), "-o", "o.tsv", "--isorank-scores", "s.tsv")
    others = [f"--other={name}={networks[name]}" for name in ("beta", "gamma")]
    found = cli("detect", ALPHA, "--species=alpha", *others, "--orthologs=o.tsv", "--format=tsv")
    draco = next(row for row in table(found.out) if "Draco2" in row["members"])
    assert draco["kind"] == "orthology" and draco["source_species"] in ("beta", "gamma")


def test_enrich_and_sweep(cli, tmp_path):
    cli("detect", ALPHA, "-o", "c.txt")
    functions = EXAMPLES / "synthetic_functions.gmt"
    terms = table(cli("enrich", "c.txt", "--network", ALPHA, "--annotations", functions).out)
    assert "star assembly" in {row["name"] for row in terms}
    swept = cli("sweep", ALPHA, "--grid", "min-size=3,8", "--reference", KNOWN, "--plot", "p.png")
    assert [row["min_size"] for row in table(swept.out)] == ["3", "8"]
    assert "with min_size = 3" in swept.err
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("detect missing.tsv", "Cannot read missing.tsv"),
        ("detect n.tsv -o out.doc", "end its name in"),
        ("detect n.tsv -o no/such/out.txt", "does not exist"),
        ("detect n.tsv -o n.tsv", "also an input"),
        ("detect n.tsv --min-size 0", "Invalid min_size 0"),
        ("detect n.tsv --sparsity 1", "Unknown parameter 'sparsity'"),
        ("detect n.tsv --species fly", "ortholog file"),
        (f"detect n.tsv --method rsrgm --seed {10**30}", "Invalid seed"),
        ("run", "No network is open"),
        ("remove a/b", "No network is open"),
        ("runs --timeout nan", "timeout must be"),
        ("run --groups 101", "Invalid groups 101"),
    ],
)
def test_a_mistake_is_one_sentence(cli, arguments, words):
    out, err = cli(*arguments.split(), code=1)
    assert (out, err.count("\n")) == ("", 1) and words in err


def test_each_command_has_its_own_help(cli):
    lines = cli("--help").out.partition("Commands:\n")[2].splitlines()
    assert len({line.split(maxsplit=1)[1] for line in lines}) == len(lines) > 10


def test_demo_and_doctor(cli, cliques):
    assert "orthology also reveals" in cli("demo").out
    assert "Found 2 complexes" in cli("demo", "n.tsv").out
    before = cliques.mock.snapshot()
    assert "FAIL" not in cli("doctor").out
    assert cliques.mock.snapshot() == before
    cliques.mock.stop()
    assert "FAIL  Cannot reach Cytoscape" in cli("doctor", code=1).out


def test_import_and_help_load_nothing_heavy_and_make_no_file(tmp_path):
    script = """
import sys, cyplugin.cli
for command in ([], *([name] for name in cyplugin.cli.cli.commands)):
    cyplugin.cli.cli([*command, "--help"], standalone_mode=False)
assert not {"numba", "numpy", "pandas", "py4cytoscape", "flask"} & set(sys.modules)
"""
    done = python("-c", script, cwd=tmp_path)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, "", [])


@pytest.mark.parametrize("method", ["neocomplex", "rsrgm"])
def test_one_result_across_processes_hash_seeds_threads_and_row_orders(tmp_path, method):
    rows = [line.split("\t") for line in ALPHA.read_text().splitlines()[2:]]
    outputs = set()
    for number, edges in enumerate([rows, [(b, a, w) for a, b, w in reversed(rows)]], 1):
        path = write_edges(tmp_path / "n.tsv", edges)
        arguments = ("-m", "cyplugin", "detect", path, "--method", method, "--format", "json")
        outputs.add(
            python(*arguments, PYTHONHASHSEED=f"{number}", NUMBA_NUM_THREADS=f"{number}").stdout
        )
    [output] = outputs
    assert json.loads(output)["clusters"]


def started(*arguments):
    command = [sys.executable, "-m", "cyplugin", *map(str, arguments)]
    # A test run that was started in the background would pass on an ignored SIGINT.
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(
        command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True, preexec_fn=hear
    )


def address_from(process):
    line = next(line for line in process.stderr if "http://" in line)
    return next(word for word in line.split() if word.startswith("http://"))


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_mock_and_serve_work_together_and_stop_on_ctrl_c():
    with started("mock", "--port=0", ALPHA) as mock:
        try:
            with started("serve", "--port=0", "--cyrest", address_from(mock)) as service:
                try:
                    networks = http("GET", address_from(service) + "api/v1/networks").json()
                finally:
                    service.send_signal(signal.SIGINT)
        finally:
            mock.send_signal(signal.SIGINT)
    assert (networks[0]["name"], service.returncode, mock.returncode) == ("synthetic_alpha", 0, 0)


@pytest.mark.skipif(os.name == "nt", reason="sends signals")
@pytest.mark.parametrize(
    ("ending", "late"), [("SIGINT", False), ("SIGTERM", False), ("SIGINT", True), ("SIGKILL", True)]
)
def test_a_process_that_ends_mid_push_leaves_nothing_for_long(cliques, cytoscape, ending, late):
    before, processes = cliques.mock.snapshot(), []

    def end():
        processes[0].send_signal(getattr(signal, ending))
        if late:  # the nodes move only after the process has gone
            until(lambda: processes[0].returncode)

    cliques.mock.inject("call", method="PUT", path="views/.*/nodes", callback=end)
    with started("run", "--layout", "--cyrest", cliques.mock.url) as process:
        processes.append(process)
        assert "Traceback" not in process.stderr.read()
    cliques.mock.wait_idle()
    if late:
        assert cytoscape.runs() == []
        cytoscape.remove("neocomplex")
    assert cliques.mock.snapshot() == before


def test_a_name_that_the_terminal_cannot_show_is_no_fault(mock_cytoscape):
    mock_cytoscape.add_network("signalling", clique(["NFκB", "b", "c", "d"]))
    arguments = ("-m", "cyplugin", "run", "--cyrest", mock_cytoscape.url)
    done = python(*arguments, PYTHONIOENCODING="cp1252")
    assert done.returncode == 0 and "NF\\u03baB" in done.stdout, done.stderr


def test_a_file_that_was_read_unasked_is_not_overwritten(cli, tmp_path):
    (tmp_path / "x.tsv").write_text("a\tb\tc\td\te\n")
    names = tmp_path / "x.names.tsv"
    names.write_text("1\tFirst complex\n")
    refused = cli("detect", "n.tsv", "--known", "x.tsv", "-o", names, code=1)
    assert "also an input" in refused.err and names.read_text() == "1\tFirst complex\n"
