"""Cluster the current network through the HTTP API, with the standard library alone.

Start `cyplugin serve`, then: python automation/plain_http.py [http://127.0.0.1:8642]
"""

import json
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

SERVICE = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8642"


def call(path: str, body: Any = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SERVICE}/api/v1{path}", data, {"Content-Type": "application/json"})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=30) as reply:
            return json.load(reply)
    except HTTPError as error:
        sys.exit(json.load(error)["message"])


job = call("/jobs", {"method": "neocomplex", "push": {"layout": True}})
while job["status"] in ("queued", "running"):
    time.sleep(0.2)
    job = call(f"/jobs/{job['id']}")
if job["status"] != "done":
    sys.exit(job["message"])
for cluster in call(f"/jobs/{job['id']}/result")["clusters"][:10]:
    print(cluster["name"], ", ".join(cluster["members"]))
