"""The commands of two apps: CyBrowser and the Desktop Service App."""

from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlsplit

import orjson

from cyplugin.mock.commands.call import Call, Commands, pasted
from cyplugin.mock.server import LOOPBACK_NAMES

command = Commands()
_METADATA_SECONDS = 10


@command("cybrowser show")
@command("cybrowser dialog")
def show(call: Call) -> Any:
    browsers = call.session.browsers
    browser = call.text("id") or call.text("title") or f"CyBrowser {len(browsers)}"
    browsers[browser] = dict(call.arguments)
    return {"id": pasted(browser)}


@command("cybrowser hide")
def hide(call: Call) -> None:
    """A hidden browser is still listed."""


@command("cybrowser close")
def close(call: Call) -> None:
    call.session.browsers.pop(call.text("id") or "", None)


@command("cybrowser list")
def list_browsers(call: Call) -> Any:
    return [
        {"id": browser, **{key: pasted(shown[key]) for key in ("title", "url") if key in shown}}
        for browser, shown in call.session.browsers.items()
    ]


@command("cybrowser version")
def browser_version(call: Call) -> Any:
    return {"version": "1.3.14"}


@command("serviceapps list")
def list_apps(call: Call) -> Any:
    return list(call.session.service_apps.values())


@command("serviceapps install")
def install(call: Call) -> Any:
    url = call.required("url")
    identity = {key: call.required(key) for key in ("name", "version")}
    metadata = _metadata(url)
    for key, given in identity.items():
        if metadata.get(key) != given:
            raise ValueError(f"The service's {key} is {metadata.get(key)!r}, not {given!r}.")
    call.session.service_apps[identity["name"]] = {**identity, "url": url, "reachable": True}
    return {"status": "installed", **identity}


@command("serviceapps uninstall")
def uninstall(call: Call) -> Any:
    name = call.required("name")
    if call.session.service_apps.pop(name, None) is None:
        raise ValueError(f"No service app named {name!r} is installed.")
    return {"status": "uninstalled", "name": name}


def _metadata(url: str) -> Any:
    """Fetched with http.client, which follows no redirect and uses no proxy."""
    parts = urlsplit(url)
    if parts.scheme != "http" or parts.hostname not in LOOPBACK_NAMES:
        raise ValueError(f"The mock installs only services on this computer, not {url}.")
    try:
        with closing(HTTPConnection(parts.hostname, parts.port, _METADATA_SECONDS)) as connection:
            connection.request("GET", parts.path or "/", headers={"Accept": "application/json"})
            response = connection.getresponse()
            if response.status != 200:
                raise HTTPException(f"status {response.status}")
            return orjson.loads(response.read())
    except (OSError, HTTPException, ValueError) as error:
        raise ValueError(f"Could not read the service's metadata at {url}: {error}") from error
