"""Damaged files are read or refused by name; nothing else is ever raised."""

import gzip
import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cyplugin.core.errors import InputError
from cyplugin.formats.annotations import read_ontology
from cyplugin.formats.networks import read_network
from cyplugin.formats.orthologs import read_orthologs
from cyplugin.formats.sets import read_sets
from cyplugin.formats.similarity import read_similarity
from tests.formats import samples

EDGES = 'from,to,weight\nA,B,0.5\n"B",C,1\n'
SEEDS = {
    "edges.csv": (read_network, EDGES),
    "edges.txt": (read_network, "A B 1\nB C 2\n"),
    "edges.sif": (read_network, "A pp B C\nD\n"),
    "edges.gz": (read_network, gzip.compress(EDGES.encode(), mtime=0)),
    "edges.zip": (read_network, samples.zipped({"edges.csv": EDGES})),
    "edges.xlsx": (read_network, samples.workbook(one=[["A", "B", 1]])),
    "biogrid": (read_network, samples.BIOGRID),
    "mitab": (read_network, samples.MITAB),
    "string": (read_network, samples.STRING),
    **{name: (read_network, text) for name, text in samples.GRAPHS.items()},
    "lists.txt": (read_sets, "A\tB\nC\tD\tE\n"),
    "sets.gmt": (read_sets, "S\tname\tA\tB\n"),
    "clusters.tsv": (read_sets, "cluster\tkind\tname\tmembers\nC1\tcomplex\t\t'=A; B\\;\n"),
    "clusters.csv": (read_sets, 'Cluster,Size,Members\n1,2,"A B"\n'),
    "result.json": (read_sets, samples.RESULT),
    "corum": (read_sets, samples.CORUM),
    "portal": (read_sets, samples.PORTAL),
    "cyc2008": (read_sets, samples.CYC2008),
    "gaf": (read_sets, samples.GAF),
    "slim": (read_sets, samples.SLIM),
    "obo": (read_ontology, samples.OBO),
    "groups": (read_orthologs, samples.GROUPS),
    "pairs": (read_orthologs, "A a 0.5\nB b 1\n"),
    "orthofinder": (read_orthologs, samples.ORTHOFINDER),
    "inparanoid": (read_orthologs, samples.INPARANOID),
    "homologene": (read_orthologs, samples.HOMOLOGENE),
    "blast": (read_similarity, samples.BLAST),
    "evalues": (read_similarity, "A a 0\nB b 1e-9\n"),
}
PIECES = [
    b"",
    *(bytes([c]) for c in b'\t\n ,;"#[]{}<>-0\xff'),
    b"1e999",
    b"\xc2\xb2",
    b"null",
    b"id",
]
edits = st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 1, 2, 9, 999]), st.sampled_from(PIECES))
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.sampled_from(["", "1", "A"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["id", "v", "a", "data"]), inner)
    ),
    max_leaves=3,
)
reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def read_or_refuse(reader, path):
    try:
        assert reader(path) is not None
    except InputError as error:
        assert path.name in str(error)


def damage(data, changes):
    parts = re.findall(rb"\w+|.", data if isinstance(data, bytes) else data.encode(), re.DOTALL)
    for place, length, piece in changes:
        start = int(place * len(parts))
        parts[start : start + length] = [piece]
    return b"".join(parts)


@pytest.mark.parametrize("name", SEEDS)
@reusing_files
@given(changes=st.lists(edits, min_size=1, max_size=4))
def test_damaged_files(write, name, changes):
    reader, content = SEEDS[name]
    read_or_refuse(reader, write(damage(content, changes), name))


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@pytest.mark.parametrize("name", ["g.cx", "g.cx2", "g.cyjs", "result.json"])
@settings(reusing_files, max_examples=150)
@given(choice=st.integers(0, 999), value=values)
def test_json_of_the_wrong_shape(write, name, choice, value):
    reader, text = SEEDS[name]
    places = list(slots(document := json.loads(text)))
    container, key = places[choice % len(places)]
    container[key] = value
    read_or_refuse(reader, write(json.dumps(document), name))
