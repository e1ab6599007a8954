import os
import subprocess
import sys
from pathlib import Path

SLEEPS = ("MODEL_PROPAGATION", "CATCHUP_NETWORK", "CATCHUP_NETWORK_MERGE", "CATCHUP_FILTER")


def test_unmodified_py4cytoscape_works(mock_cytoscape, tmp_path):
    environment = {
        **os.environ,
        **{f"PY4CYTOSCAPE_{name}_SECS": "0" for name in SLEEPS},
        "DEFAULT_BASE_URL": mock_cytoscape.url,
        "JUPYTER_BRIDGE_URL": "disabled:",  # requests refuses this before it opens a socket
        "NO_PROXY": "*",
        "no_proxy": "*",
    }
    script = Path(__file__).with_name("py4cytoscape_script.py")
    done = subprocess.run(
        [sys.executable, script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert len(mock_cytoscape.snapshot()["networks"]) == 4
