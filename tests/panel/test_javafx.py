"""The panel in a JavaFX WebView, which is what Cytoscape docks."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import EXAMPLES, Plain

JAVAFX = Path("/usr/share/openjfx/lib")  # Debian's openjfx
# Each step waits for its condition, then acts. No test can work the native file chooser.
STEPS = """
(function () {
  var text = function (id) { var e = document.getElementById(id); return e ? e.textContent : ""; };
  var steps = [
    function () { return /94 proteins/.test(text("preview")) && !$("run").click(); },
    function () {
      if (!/Stored|Applied/.test(text("toast"))) return false;
      $("naming").hidden = false;
      var input = document.querySelector("#naming [data-field=known] input");
      Object.defineProperty(input, "files", { value: [new File([KNOWN], "known.gmt")] });
      return !$("annotate").click();
    },
    function () { return /Vega c/.test(text("clusters")); },
    function () { return !$("drawn-formats").children[1].click(); },
    function () { return /Saved/.test(text("toast")) && !document.querySelector(".row").click(); },
    function () { return document.querySelector(".picture").naturalWidth > 0; },
    function () { showDetail(null); dismiss(); return true; },
    function () { return true; },
  ];
  window.step = window.step || 0;
  if (window.step === steps.length) return "finished";
  if (steps[window.step]()) window.step++;
  return null;
})()
"""


def test_a_run_completes_in_javafx(serve, mock_cytoscape, tmp_path):
    if not (JAVAFX.is_dir() and shutil.which("xvfb-run") and shutil.which("javac")):
        pytest.skip("needs Debian's openjfx, xvfb and a JDK")
    plain = Plain(mock_cytoscape, mock_cytoscape.load(EXAMPLES / "synthetic_alpha.tsv"))
    script = tmp_path / "steps.js"
    known = json.dumps((EXAMPLES / "synthetic_complexes.gmt").read_text())
    script.write_text(STEPS.replace("KNOWN", known))
    java = ["java", f"-Duser.home={tmp_path}", "-Dprism.order=sw", f"--module-path={JAVAFX}"]
    program = ["--add-modules=javafx.web", Path(__file__).with_name("Panel.java")]
    done = subprocess.run(
        ["xvfb-run", "-a", *java, *program, serve().url, script, tmp_path / "javafx.png"],
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert done.stdout.strip() == "finished", done.stderr
    assert plain.by_name("neocomplex::title")["Vega1"] == "Vega complex"
    assert len(plain.selected()) >= 3
    assert (tmp_path / "synthetic_alpha_neocomplex.html").exists()
