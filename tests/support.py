"""What several test modules need."""

import os
import subprocess
import sys
import time
from itertools import combinations
from pathlib import Path

import pytest
import requests

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
HOSTILE = ("<img src=x onerror=window.hacked=1>", "=1+1")


def clique(names):
    return list(combinations(names, 2))


# Two cliques that share e, and a tail that belongs to neither.
CLIQUE_EDGES = [*clique("abcde"), *clique("efghi"), ("i", "y"), ("y", "z")]
CLIQUES = [list("abcde"), list("efghi")]


def shared(path):
    """A file of the reference material beside the project; skips the test where it is absent."""
    file = ROOT.parent / "shared" / path
    if not file.exists():
        pytest.skip(f"needs ../shared/{path}, which is not part of the repository")
    return file


def labels(result):
    return sorted(sorted(cluster.labels) for cluster in result.clusters)


def write_edges(path, edges):
    path.write_text("".join("\t".join(map(str, edge)) + "\n" for edge in edges), encoding="utf-8")
    return path


def http(method, url, **arguments):
    with requests.Session() as session:
        session.trust_env = False
        return session.request(method, url, timeout=60, **arguments)


def until(condition, seconds=60):
    """The first true value of `condition`. The deadline only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return value


def python(*arguments, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1"} | environment,
        timeout=300,
    )


class Plain:
    """A network in the mock, read and edited with nothing of the client's."""

    def __init__(self, mock, suid):
        self.mock, self.suid = mock, suid

    def root(self, method, path, body=None):
        reply = http(method, f"{self.mock.url}/{path}", json=body)
        assert reply.ok, reply.text
        return reply.json() if reply.content else None

    def call(self, method, path="", body=None):
        return self.root(method, f"networks/{self.suid}/{path}".rstrip("/"), body)

    def rows(self, table):
        return self.call("GET", f"tables/default{table}/rows")

    def columns(self, table):
        return {c["name"]: c for c in self.call("GET", f"tables/default{table}/columns")}

    def by_name(self, column):
        return {row["name"]: row.get(column) for row in self.rows("node") if "name" in row}

    def suids(self, names):
        found = self.by_name("SUID")
        return [found[name] for name in names]

    def select(self, names):
        self.call("PUT", "nodes/selected", self.suids(names))

    def selected(self):
        return sorted(name for name, selected in self.by_name("selected").items() if selected)

    def add_column(self, table, name, kind, values=()):
        self.call("POST", f"tables/default{table}/columns", {"name": name, "type": kind})
        data = [{"SUID": suid, name: value} for suid, value in dict(values).items()]
        self.call("PUT", f"tables/default{table}", {"data": data})

    def group(self, name, members):
        return self.call("POST", "groups", {"name": name, "nodes": self.suids(members)})[
            "groupSUID"
        ]

    def wear(self, title):
        """Gives the network a style of the user's own."""
        self.root("POST", "styles", {"title": title})
        self.root("POST", "commands/network/set current", {"network": f"SUID:{self.suid}"})
        self.root("POST", "commands/vizmap/apply", {"styles": title})

    @property
    def view(self):
        return self.mock.snapshot()["networks"][self.suid]["views"][0]


def belongings(mock):
    """The session, less the count columns that Cytoscape adds for a first group and never drops."""
    session = mock.snapshot()
    for network in session["networks"].values():
        network["tables"] = {
            kind: {name: column for name, column in table.items() if not name.startswith("Num")}
            for kind, table in network["tables"].items()
        }
    return session
