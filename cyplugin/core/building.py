"""The one way from any source's `Interactions` to a `Network`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cyplugin.core import proteins, pull_downs
from cyplugin.core.arrays import BoolArray, IntArray
from cyplugin.core.cells import find_title
from cyplugin.core.errors import InputError
from cyplugin.core.filters import Condition
from cyplugin.core.interactions import Interactions
from cyplugin.core.network import EdgeTable, Network
from cyplugin.core.reading import AUTO_WEIGHT, NO_WEIGHT, EdgeChoice, Reading
from cyplugin.core.summary import Statement
from cyplugin.core.weights import read_weights


def build_network(raw: Interactions, choice: EdgeChoice) -> Network:
    return _simplified(raw, choose_edges(raw, choice)[0], choice)


def trace_network(raw: Interactions, choice: EdgeChoice) -> tuple[Network, IntArray]:
    """The network, and the slot of each of the source's edges, or -1 if it was left out."""
    edges, rows = choose_edges(raw, choice)
    network = _simplified(raw, edges, choice)
    rank = network.positions(edges.nodes)
    slots = np.full(len(raw.sources), -1)
    slots[rows] = network.slots(rank[edges.sources], rank[edges.targets])
    return network, slots


def reread(network: Network, choice: EdgeChoice) -> Network:
    """A network has kept no columns, so it can only lose weights or edges, or change its labels."""
    summary = network.summary
    unweighted = choice.weight in (None, NO_WEIGHT)
    known = unweighted or choice.weight in (AUTO_WEIGHT, summary.weight_column)
    known = known or choice.weight == summary.reading.get("weight")
    if not known or set(choice.where or ()) - {*summary.where, *summary.reading.get("where", ())}:
        raise InputError("This network is already read; give weight and where to read_network.")
    if choice.label_column not in (None, summary.reading.get("label_column")):
        names = network.aliases[find_title(network.aliases, choice.label_column, "node column")]
        labels = [name or label for name, label in zip(names, network.labels, strict=True)]
        network = replace(network, labels=labels)
    cut = choice.min_weight not in (None, summary.min_weight, summary.reading.get("min_weight"))
    if cut and summary.weight_column is None:
        raise InputError("A weight cut-off needs a weight column that holds numbers.")
    if cut and choice.min_weight is not None:
        kept = network.shown_weights[network.edges()[2]] >= choice.min_weight
        network = network.subnetwork(np.arange(len(network)), kept)
        below = summary.below_min_weight + int((~kept).sum())
        summary = replace(network.summary, min_weight=choice.min_weight, below_min_weight=below)
        network = replace(network, summary=summary)
    if unweighted and summary.weight_column:
        told = tuple(each for each in summary.statements if each.topic != "Weights")
        summary = replace(summary, weight_column=None, missing_weights=0, statements=told)
        ones = np.ones(len(network.weights))
        network = replace(network, weights=ones, given_weights=None, summary=summary)
    return network


def choose_edges(raw: Interactions, choice: EdgeChoice) -> tuple[EdgeTable, BoolArray]:
    """The rows that are wanted, with their weights and proteins; and which rows those are."""
    conditions = [Condition.parse(text, raw) for text in choice.where or ()]
    if choice.where != ():
        conditions += pull_downs.default_conditions(raw, conditions)
    passed = _passing(raw, conditions)
    weights = read_weights(raw, choice, passed)
    rows = passed if weights.kept is None else passed & weights.kept
    labels, label_column = proteins.read_labels(raw, choice.label_column)
    notes, statements = list(raw.notes), []
    if conditions:
        rule = " and ".join(condition.spelled() for condition in conditions)
        notes.append(f"Kept the {passed.sum():,} of {len(passed):,} rows with {rule}.")
        statements.append(Statement("Filters", f"Interactions with {rule} were kept."))
    if label_column and raw.file:
        notes.append(f"Named the proteins by {label_column!r}.")
    taken = slice(None) if rows.all() else rows  # spares the copies
    edges = EdgeTable(
        raw.nodes,
        raw.sources[taken],
        raw.targets[taken],
        None if weights.values is None else weights.values[taken],
        weights.column,
        names=raw.node_names,
        labels=labels,
        aliases=proteins.read_aliases(raw),
        measurements=proteins.read_measurements(raw),
        name=raw.name,
        notes=[*notes, *weights.notes],
        statements=[*statements, *weights.statements],
        min_weight=weights.min_weight,
        where=tuple(map(str, conditions)),
    )
    # A protein goes with the last of its rows, but one that stood alone stays.
    present = np.ones(len(raw.nodes), bool)
    if conditions:
        present[raw.sources] = present[raw.targets] = False
        present[raw.sources[passed]] = present[raw.targets[passed]] = True
    keepers = np.arange(len(raw.nodes))
    if catches := pull_downs.baits_and_preys(raw):
        keepers = _as_pull_downs(edges, raw, catches, rows, present, choice)
    if not present.all() or edges.pull_downs:
        edges = edges.among(np.where(present, keepers, -1))
    return (_by_label(edges, raw) if raw.file else edges), rows


def _passing(raw: Interactions, conditions: Sequence[Condition]) -> BoolArray:
    passed = np.ones(len(raw.sources), bool)
    for condition in conditions:
        passed &= condition.holds(raw)
    if conditions and len(passed) and not passed.any():
        rule = " and ".join(map(str, conditions))
        raise InputError(f"No edge of {raw.file or raw.name} has {rule}; loosen it with --where.")
    return passed


def _as_pull_downs(
    edges: EdgeTable,
    raw: Interactions,
    catches: pull_downs.Catches,
    rows: BoolArray,
    present: BoolArray,
    choice: EdgeChoice,
) -> IntArray:
    """Mark the baits, and return the node that stands for each node's gene."""
    genes = pull_downs.gene_names(raw, catches, proteins.read_labels(raw, None)[0])
    rows = rows & catches.rows
    baits, preys = catches.baits[rows], catches.preys[rows]
    is_bait = np.bincount(baits, minlength=len(genes)) > 0
    counts = pull_downs.spectral_counts(raw)
    edges.pull_downs = pull_downs.PullDowns(
        baits, preys, None if counts is None else counts[rows], is_bait
    )
    # A prey stands for its gene before a bait does, as it has the accession.
    caught = np.bincount(catches.preys, minlength=len(genes)) > 0
    first: dict[str, int] = {}
    nodes: list[int] = np.flatnonzero(present).tolist()
    for node in sorted(nodes, key=lambda n: (not caught[n], raw.node_names[n])):
        first.setdefault(genes[node], node)
    edges.aliases = {**edges.aliases, **pull_downs.prey_identifiers(raw, catches.preys)}
    if choice.label_column is None:
        edges.labels = genes
    baited = len({genes[node] for node in np.flatnonzero(is_bait)})
    joined = len(nodes) - len(first)
    told = f", and joined {joined:,} names to another of the same gene" if joined else ""
    edges.notes = [*edges.notes, f"Read these as pull-downs with {baited:,} baits{told}."]
    said = f"The data were pull-downs with {baited:,} baits; baits and preys were joined by gene."
    edges.statements = [Statement("Pull-downs", said), *edges.statements]
    return np.array([first.get(gene, -1) for gene in genes], np.int64)


def _by_label(edges: EdgeTable, raw: Interactions) -> EdgeTable:
    names = list(edges.names or ())
    nodes = proteins.told_apart(edges.labels or names, edges.nodes)
    aliases = {key: values for key, values in edges.aliases.items() if values != edges.labels}
    if nodes != names and names not in aliases.values():
        aliases = {raw.ends[0] if raw.ends and not edges.pull_downs else "id": names, **aliases}
    return replace(edges, nodes=nodes, aliases=aliases)


def _simplified(raw: Interactions, edges: EdgeTable, choice: EdgeChoice) -> Network:
    network = edges.simplify()
    if raw.file and network.summary.below_min_weight and not network.edge_count:
        raise InputError(
            f"No edge of {raw.file} reaches the weight {choice.min_weight:g}; "
            f"the largest is {np.nanmax(np.asarray(edges.weights)):g}."
        )
    options = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in choice.changed().items()
        if name in Reading.model_fields
    }
    return replace(network, summary=replace(network.summary, reading=options))
