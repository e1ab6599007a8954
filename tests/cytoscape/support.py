"""What a user does in Cytoscape, with nothing of the client's."""

from tests.support import Plain


def opened(cliques, cytoscape):
    [made] = set(cytoscape.networks()) - {cliques.suid}
    return Plain(cliques.mock, made)


def annotation(plain, action, **arguments):
    view = f"SUID:{plain.call('GET', 'views')[0]}"
    return plain.root("POST", f"commands/annotation/{action}", {"view": view, **arguments})["data"]


def set_cell(plain, table, suid, name, value):
    plain.call("PUT", f"tables/default{table}", {"data": [{"SUID": suid, name: value}]})


def kept(notes):
    return [note for note in notes if note.startswith("Kept")]
