"""The examples in the docs, the automation scripts and the notebook all run."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cyplugin.demo.synthetic import example_files
from tests.support import EXAMPLES, ROOT, python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?<!<!-- not run -->\n)^```(python|console)\n(.*?)^```", re.S | re.M)


@pytest.fixture
def environment(mock_cytoscape, species):
    """Points everything at the mock, and gives py4cytoscape a bridge that cannot be opened."""
    return {
        "CYPLUGIN_CYREST": mock_cytoscape.url,
        "JUPYTER_BRIDGE_URL": "disabled:",
        "PY4CYTOSCAPE_CATCHUP_NETWORK_SECS": "0",
        "NO_PROXY": "127.0.0.1",
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }


def test_the_example_files_are_the_generators():
    assert example_files() == {path.name: path.read_text() for path in EXAMPLES.glob("synthetic_*")}


@pytest.mark.skipif(not (shutil.which("bash") and shutil.which("curl")), reason="needs bash, curl")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_of_a_page_run(page, environment, serve, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    blocks = BLOCK.findall(page.read_text("utf-8").replace("http://127.0.0.1:8642", serve().url))
    script = "\n".join(code for language, code in blocks if language == "python")
    session = "".join(code for language, code in blocks if language == "console")
    commands = re.findall(r"^\$ ((?:.*\\\n)*.*)", session, re.M)
    shell = ["bash", "-e", "-o", "pipefail", "-c", "\n".join(commands)]
    for command in (shell, [sys.executable, "-c", script]):
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("first_run", "Selected C1: Vega"),
        ("batch", "synthetic_gamma: "),
        ("compare_methods", "overlap score 1.00"),
        ("cross_species", "Draco2"),
        ("plain_http", "C1 Vega"),
    ],
)
def test_an_automation_script(script, words, environment, serve, tmp_path):
    done = python(ROOT / "automation" / f"{script}.py", serve().url, cwd=tmp_path, **environment)
    assert words in done.stdout, done.stderr


def test_the_notebook(environment, tmp_path):
    folder = shutil.copytree(EXAMPLES, tmp_path / "examples")
    cells = json.loads((folder / "walkthrough.ipynb").read_text())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    done = python("-c", code, cwd=folder, **environment)
    assert "Draco2" in done.stdout and (folder / "report.html").exists(), done.stderr
