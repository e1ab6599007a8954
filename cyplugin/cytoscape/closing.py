"""Closes the networks that a run opened, unless the user has touched them."""

from cyplugin.cytoscape.columns import MADE_BY
from cyplugin.cytoscape.networks import OpenNetwork, keeping_current, open_networks
from cyplugin.cytoscape.records import Artefact, Record, read_records
from cyplugin.cytoscape.signatures import network_is_untouched


def close_networks(record: Record, artefacts: list[Artefact]) -> list[str]:
    """Returns notes for the user."""
    if not artefacts:
        return []
    rest, ours = record.source.rest, still_open(record, artefacts)
    some_are_gone, names = len(ours) < len(artefacts), {made.name for made in record.created}
    notes = []
    for other in open_networks(rest):
        if other.suid == record.source.suid or other in ours:
            continue
        if some_are_gone and other.name not in names and other.cells().get(MADE_BY) == record.id:
            notes.append(f"Kept the network {other.name!r}, which you renamed.")
        # A clone of the network carries a copy of the journal; the last holder closes them.
        twins = [twin for twin in read_records(other) if twin.id == record.id] if ours else []
        held = {made.name for twin in twins for made in twin.made("network")}
        ours = {network: made for network, made in ours.items() if made.name not in held}
    with keeping_current(rest):
        for network, made in ours.items():
            if made.signature and (
                read_records(network) or not network_is_untouched(record, network, made.signature)
            ):
                notes.append(f"Kept the network {network.name!r}, since it was worked on.")
            else:
                rest.delete("networks", network.suid)
                notes.append(f"Closed the network {network.name!r}.")
    return notes


def still_open(record: Record, artefacts: list[Artefact]) -> dict[OpenNetwork, Artefact]:
    """A name is enough only for a network whose making was cut short before it was stamped."""
    by_name = {artefact.name: artefact for artefact in artefacts}
    found = {}
    for network in open_networks(record.source.rest) if artefacts else ():
        if (made := by_name.get(network.name)) and network.suid != record.source.suid:
            stamp = network.cells().get(MADE_BY)
            if stamp == record.id or not (stamp or made.signature):
                found[network] = made
    return found
