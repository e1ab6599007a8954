"""Sends a recorded conversation with Cytoscape to the mock, and compares the replies."""

import gzip
import json
import re

# The mock's SUIDs start here, above any other number in a transcript.
FIRST_SUID = 10**8
SUID_KEYS = {
    *(
        "SUID",
        "networkSUID",
        "groupSUID",
        "network",
        "networks",
        "view",
        "views",
        "group",
        "groups",
    ),
    *("nodes", "edges", "source", "target"),
    *("internalEdges", "externalEdges", "internal_edges", "external_edges"),
}


def read_transcript(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


class Replay:
    def __init__(self, cyrest, ours):
        self.cyrest = cyrest
        self.ours = ours  # the mock's SUID or UUID for each recorded one

    def differences(self, exchanges):
        """The index, the exchange and the mock's reply, wherever that differs."""
        for index, exchange in enumerate(exchanges):
            status, reply = self.send(exchange)
            if status == exchange["status"]:
                self.learn(exchange["reply"], reply)
            theirs = {ours: recorded for recorded, ours in self.ours.items()}
            got = status, comparable(translated_back(reply, theirs))
            expected = exchange["status"], comparable(exchange["reply"])
            if got != expected:
                yield index, exchange, expected, got

    def send(self, exchange):
        path = re.sub(r"(?<=/)\d+(?=[/?]|$)", self.in_text, exchange["path"].removeprefix("/v1"))
        body = self.translated(exchange["body"], is_suid=path.endswith("/selected"))
        if isinstance(body, dict) and "uuidOrName" in body:
            body["uuidOrName"] = self.ours.get(body["uuidOrName"], body["uuidOrName"])
        reply = self.cyrest.http.request(exchange["method"], self.cyrest.url + path, json=body)
        if reply.headers["Content-Type"].startswith("image/"):
            return reply.status_code, "<image>"
        try:
            return reply.status_code, reply.json()
        except ValueError:
            return reply.status_code, reply.text or None

    def in_text(self, match):
        return str(self.ours.get(int(match[0]), match[0]))

    def translated(self, value, is_suid):
        if isinstance(value, dict):
            return {key: self.translated(item, key in SUID_KEYS) for key, item in value.items()}
        if isinstance(value, list):
            return [self.translated(item, is_suid) for item in value]
        if isinstance(value, str):
            return re.sub(
                r"^\d+$" if is_suid and value.isdecimal() else r"(?<=SUID:)\d+", self.in_text, value
            )
        return self.ours.get(value, value) if is_suid else value

    def learn(self, recorded, reply):
        """New objects pair off by their names, and then in the order in which they were made."""
        new = [
            sorted((name, suid) for suid, name in dict(suids_in(side)).items() if suid not in known)
            for side, known in ((recorded, self.ours), (reply, set(self.ours.values())))
        ]
        if len(new[0]) == len(new[1]):
            self.ours.update((a, b) for (_, a), (_, b) in zip(*new, strict=True))


def suids_in(value, is_suid=True):
    if isinstance(value, dict):
        for key, item in value.items():
            if key == "SUID":
                yield item, str([value.get(name) for name in ("name", "source", "target")])
            elif key == "uuid":
                yield item, ""
            else:
                yield from suids_in(item, key in SUID_KEYS)
    elif isinstance(value, list):
        for item in value:
            yield from suids_in(item, is_suid)
    elif is_suid and type(value) is int:
        yield value, ""


def translated_back(value, theirs):
    if isinstance(value, dict):
        return {key: translated_back(item, theirs) for key, item in value.items()}
    if isinstance(value, list):
        return [translated_back(item, theirs) for item in value]
    if isinstance(value, str) and value.isdecimal():
        return str(theirs.get(int(value), value)) if int(value) >= FIRST_SUID else value
    return value if isinstance(value, bool) else theirs.get(value, value)


def comparable(value):
    """Without order, the wording of errors, and the last digits of a number."""
    if isinstance(value, dict):
        if value.get("errors"):
            return [error["type"] for error in value["errors"]]
        if value.get("title") == "default":  # it differs between installations
            return "default"
        if value.get("visualProperty") == "DING_RENDERING_ENGINE_ROOT":  # a memory address
            return None
        return {key: comparable(item) for key, item in sorted(value.items())}
    if isinstance(value, list):
        return sorted(map(comparable, value), key=repr)
    if isinstance(value, str) and value.startswith("org.cytoscape.RingChart:"):
        return comparable(json.loads(value.partition(":")[2], parse_int=float))
    if isinstance(value, str) and re.fullmatch(r"<\d+ bytes>", value):
        return "<image>"
    return round(value, 3) if isinstance(value, float) else value
