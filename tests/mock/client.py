"""Plain HTTP, so that no test shares an assumption with cyplugin's own client."""

import time
import uuid
from urllib.parse import quote

import requests


class Cyrest:
    """Remembers the networks and styles that it makes, so that it can remove them."""

    def __init__(self, url):
        self.url = url
        self.http = requests.Session()
        self.http.trust_env = False
        self.networks = []
        self.styles = []

    def send(self, method, path, body=None, timeout=60, headers=None, **query):
        return self.http.request(
            method,
            self.url + quote(path),
            json=body,
            params=query,
            timeout=timeout,
            headers=headers,
        )

    def __call__(self, method, path, body=None, **query):
        reply = self.send(method, path, body, **query)
        assert reply.ok, reply.text
        return reply.json() if reply.content else None

    def get(self, path, **query):
        return self("GET", path, **query)

    def failure(self, method, path, body=None, **query):
        """The status and code, as in "404 networks:views:6"."""
        reply = self.send(method, path, body, **query)
        [error] = reply.json()["errors"]
        code = error["type"].removeprefix("urn:cytoscape:ci:cyrest-core:v1:")
        return f"{reply.status_code} {code.replace(':errors', '')}"

    def command(self, title, /, **arguments):
        reply = self("POST", "/commands/" + title.replace(" ", "/", 1), arguments)
        assert reply["errors"] == []
        return reply["data"]

    def post_network(self, document):
        name = f"cyplugin test {uuid.uuid4().hex}"
        suid = self("POST", "/networks", document, title=name, collection=name)["networkSUID"]
        return self.adopt(suid)

    def adopt(self, suid):
        """Cytoscape adds this column once it has a renderer, without which commands can fail."""
        self.networks.append(suid)
        column = f"/networks/{suid}/tables/defaultnetwork/columns/__Annotations"
        assert settled(lambda: self.send("GET", column).ok, True)
        return Network(self, suid)

    def network(self, edges="AB BC CA CD"):
        """Nodes have one-letter names, and stand 100 apart in a row."""
        names = sorted(set(edges) - {" "})
        nodes = [
            {"data": {"id": name}, "position": {"x": 100 * i, "y": 0}}
            for i, name in enumerate(names)
        ]
        links = [{"data": {"source": a, "target": b, "name": a + b}} for a, b in edges.split()]
        return self.post_network({"data": {}, "elements": {"nodes": nodes, "edges": links}})

    def subnetwork(self, parent, names, **arguments):
        listed = ",".join(f"SUID:{parent.node[name]}" for name in names)
        made = self.command("network create", source=parent.id, nodeList=listed, **arguments)
        return self.adopt(made["network"])

    def style(self, mappings=(), title=None, **defaults):
        body = {
            "title": title or f"cyplugin test {uuid.uuid4().hex}",
            "defaults": properties(**defaults),
            "mappings": list(mappings),
        }
        self.styles.append(self("POST", "/styles", body)["title"])
        return self.styles[-1]

    def clean_up(self):
        for suid in reversed(self.networks):
            self.send("DELETE", f"/networks/{suid}")
        for title in self.styles:
            self.send("DELETE", f"/styles/{title}")


class Network:
    def __init__(self, cyrest, suid):
        self.cyrest = cyrest
        self.suid = suid
        self.id = f"SUID:{suid}"
        self.path = f"/networks/{suid}"
        self.nodes = f"{self.path}/tables/defaultnode"
        self.edges = f"{self.path}/tables/defaultedge"
        self.node = {row.get("name"): row["SUID"] for row in cyrest.get(f"{self.nodes}/rows")}
        self.edge = {row.get("name"): row["SUID"] for row in cyrest.get(f"{self.edges}/rows")}

    @property
    def view(self):
        return f"{self.path}/views/{self.cyrest.get(f'{self.path}/views')[0]}"

    @property
    def view_id(self):
        return f"SUID:{self.view.rpartition('/')[2]}"

    def add_column(self, name, cell_type="String", **flags):
        self.cyrest("POST", f"{self.nodes}/columns", {"name": name, "type": cell_type, **flags})

    def columns(self):
        return {column["name"]: column for column in self.cyrest.get(f"{self.nodes}/columns")}

    def write(self, column, **cells):
        data = [{"SUID": self.node[name], column: cell} for name, cell in cells.items()]
        self.cyrest("PUT", self.nodes, {"data": data})

    def read(self, column):
        rows = self.cyrest.get(f"{self.nodes}/rows")
        return {row.get("name"): row[column] for row in rows if column in row}

    def members(self, kind):
        return set(self.cyrest.get(f"{self.path}/{kind}"))

    def apply(self, style):
        self.cyrest.get(f"/apply/styles/{style}/{self.suid}")

    def style(self):
        return self.cyrest.get(f"{self.view}/currentStyle")["title"]

    def shown(self, visual_property):
        entries = self.cyrest.get(f"{self.view}/nodes", visualProperty=visual_property)
        values = {entry["SUID"]: entry["view"][0]["value"] for entry in entries}
        return {name: values[suid] for name, suid in self.node.items() if suid in values}

    def comes_to_show(self, visual_property, expected):
        assert settled(lambda: self.shown(visual_property), expected) == expected

    def group(self, names, name="group"):
        body = {"name": name, "nodes": [self.node[name] for name in names]}
        suid = self.cyrest("POST", f"{self.path}/groups", body)["groupSUID"]
        return suid, f"{self.path}/groups/{suid}"


def settled(read, expected):
    """What `read` gives once Cytoscape's background work is done, or after five seconds."""
    deadline = time.monotonic() + 5
    while (value := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    return value


def properties(**values):
    return [{"visualProperty": name, "value": value} for name, value in values.items()]


def mapping(kind, column, column_type, visual_property, **rest):
    return {
        "mappingType": kind,
        "mappingColumn": column,
        "mappingColumnType": column_type,
        "visualProperty": visual_property,
        **rest,
    }
