"""Rebuilds, on the mock, what Cytoscape held when a transcript began."""

from cyplugin.mock.rest.cyjs import rewritten


class Stage:
    def __init__(self, cyrest, exchanges):
        self.cyrest = cyrest
        self.exchanges = exchanges
        self.ours = {}  # the mock's SUID for each recorded one

    def first(self, path, default=None):
        """The first reply to a GET of this path."""
        for exchange in self.exchanges:
            if (exchange["method"], exchange["path"]) == ("GET", f"/v1{path}"):
                return exchange["reply"] if exchange["status"] == 200 else default
        return default

    def build(self):
        posted = [e for e in self.exchanges if e["method"] == "POST" and e["status"] < 300]
        made = [
            e["reply"].get("title") or e["reply"].get("networkSUID")
            for e in posted
            if isinstance(e["reply"], dict)
        ]
        styles = [title for title in self.first("/styles", []) if title not in ("default", *made)]
        replies = [e["reply"] for e in reversed(self.exchanges) if isinstance(e["reply"], dict)]
        described = {reply["title"]: reply for reply in replies if "defaults" in reply}
        for title in styles:
            style = described.get(title, {"title": title, "defaults": []})
            defaults = [entry for entry in style["defaults"] if entry["value"] is not None]
            self.cyrest("POST", "/styles", {**style, "defaults": defaults})
        for network in sorted(self.first("/networks.names", []), key=lambda n: n["SUID"]):
            if network["SUID"] not in made:
                self.add_network(network["SUID"], network["name"])
                self.dress(network["SUID"], styles)
        if current := self.ours.get(
            self.first("/networks/currentNetwork", {"data": {}})["data"].get("networkSUID")
        ):
            self.cyrest("PUT", "/networks/currentNetwork", {"networkSUID": current})
        return self.ours

    def rows(self, suid, kind):
        """From the network's JSON, which is read before a run, or else from its table."""
        table, document = f"/networks/{suid}/tables/default{kind}", self.first(f"/networks/{suid}")
        if document is None:
            listed = [{"SUID": member} for member in self.first(f"/networks/{suid}/{kind}s", [])]
            return sorted(self.first(f"{table}/rows", listed), key=lambda row: row["SUID"])
        names = {rewritten(c["name"]): c["name"] for c in self.first(f"{table}/columns", [])}
        elements = sorted(
            (e["data"] for e in document["elements"][f"{kind}s"]), key=lambda e: e["SUID"]
        )
        return [{names[key]: cell for key, cell in e.items() if key in names} for e in elements]

    def ends(self, suid, nodes, edges):
        if document := self.first(f"/networks/{suid}"):
            listed = [edge["data"] for edge in document["elements"]["edges"]]
            return {e["SUID"]: (int(e["source"]), int(e["target"])) for e in listed}
        by_id = {node.get("id"): node["SUID"] for node in nodes}
        return {e["SUID"]: (by_id[e["source"]], by_id[e["target"]]) for e in edges}

    def add_network(self, suid, name):
        cyrest, ours = self.cyrest, self.ours
        rows = {kind: self.rows(suid, kind) for kind in ("node", "edge")}
        tables = (e["reply"] for e in self.exchanges if e["path"].endswith("defaultnetwork/rows"))
        own = [{**row, "SUID": suid} for [row] in tables if row["name"] == name]
        rows["network"] = own[:1]
        nodes = [row["SUID"] for row in rows["node"]]
        if nodes and nodes[0] in ours:
            parent = next(
                n
                for n in sorted(cyrest.get("/networks"))
                if ours[nodes[0]] in cyrest.get(f"/networks/{n}/nodes")
            )
            listed = ",".join(f"SUID:{ours[node]}" for node in nodes)
            arguments = {"source": f"SUID:{parent}", "nodeList": listed, "networkName": name}
            ours[suid] = cyrest.command("network create", **arguments)["network"]
        else:
            empty = {"elements": {"nodes": [], "edges": []}}
            ours[suid] = cyrest("POST", "/networks", empty, title=name)["networkSUID"]
            path = f"/networks/{ours[suid]}"
            made = cyrest("POST", f"{path}/nodes", [None] * len(nodes))
            ours.update(zip(nodes, (node["SUID"] for node in made), strict=True))
            ends = dict(sorted(self.ends(suid, rows["node"], rows["edge"]).items()))
            body = [{"source": ours[a], "target": ours[b]} for a, b in ends.values()]
            made = cyrest("POST", f"{path}/edges", body)
            ours.update(zip(ends, (edge["SUID"] for edge in made), strict=True))
        for kind, listed in rows.items():
            self.fill(suid, kind, listed)

    def fill(self, suid, kind, rows):
        table = f"/networks/{self.ours[suid]}/tables/default{kind}"
        present = [column["name"] for column in self.cyrest.get(f"{table}/columns")]
        columns = self.first(f"/networks/{suid}/tables/default{kind}/columns", [])
        for name in set(present) - {column["name"] for column in columns}:
            if columns and "::" in name:  # a run's, made after this subnetwork was
                self.cyrest("DELETE", f"{table}/columns/{name}")
                present.remove(name)
        for column in columns:
            if (name := column["name"]) not in present:
                cell_type = column.get("listType", column["type"])
                flags = {"list": "listType" in column, "local": "::" in name}
                self.cyrest("POST", f"{table}/columns", {"name": name, "type": cell_type, **flags})
        blank = dict.fromkeys(present)
        data = [{**blank, **row, "SUID": self.ours[row["SUID"]]} for row in rows]
        self.cyrest("PUT", table, {"data": data})

    def dress(self, suid, styles):
        """Give the view its recorded SUID, style and positions."""
        network = f"/networks/{self.ours[suid]}"
        for view in self.first(f"/networks/{suid}/views", []):
            [self.ours[view]] = self.cyrest.get(f"{network}/views")
            recorded = f"/networks/{suid}/views/{view}"
            style = self.first(f"{recorded}/currentStyle", {}).get("title")
            if style in styles:
                self.cyrest.command("vizmap apply", network=f"SUID:{self.ours[suid]}", styles=style)
            for axis in "XY":
                places = self.first(f"{recorded}/nodes?visualProperty=NODE_{axis}_LOCATION", [])
                body = [
                    {**p, "SUID": self.ours[p["SUID"]]} for p in places if p["SUID"] in self.ours
                ]
                self.cyrest("PUT", f"{network}/views/{self.ours[view]}/nodes", body)
