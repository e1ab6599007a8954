"""Docks the panel in Cytoscape whenever Cytoscape appears."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from cyplugin.core.errors import CypluginError, CytoscapeUnavailableError
from cyplugin.core.version import __version__
from cyplugin.cytoscape.client import CyRest, RequestRefusedError, SilentError
from cyplugin.service.service_apps import APP_NAME, DESKTOP_ROUTE
from cyplugin.service.state import Settings

POLL_SECONDS = 0.5
MAX_STARTING_POLLS = 60  # an app that fails to start must not keep the panel away


class Docker(Thread):
    def __init__(
        self, settings: Settings, url: str, panel_url: str, say: Callable[[str], None]
    ) -> None:
        super().__init__(daemon=True, name="cyplugin-dock")
        self.stopping = Event()
        self._rest, self._say = CyRest(settings.cyrest, timeout=30), say
        self._panel_url = panel_url
        # Desktop's Service App client cannot send a token.
        self._app_url = None if settings.token else url + DESKTOP_ROUTE
        self._last_said = ""
        self._starting_polls = 0

    def run(self) -> None:
        """Dock once for each life of Cytoscape, so that a panel the user closed stays closed."""
        docked = False
        while not self.stopping.is_set():
            pause = POLL_SECONDS
            try:
                self._rest.version()
                docked = docked or self._dock()
            except SilentError:  # busy, not gone
                pass
            except CytoscapeUnavailableError:
                docked = False
                self._tell(f"Waiting for Cytoscape at {self._rest.url}; the panel will dock there.")
            except CypluginError as error:
                self._tell(f"The panel could not be docked; use it in a browser. {error}")
                pause *= 10
            self.stopping.wait(pause)

    def _dock(self) -> bool:
        status = self._rest.get("")
        if isinstance(status, dict) and status.get("allAppsStarted") is False:
            self._starting_polls += 1
            if self._starting_polls < MAX_STARTING_POLLS:
                return False
        self._starting_polls = 0
        with self._rest.turn():
            if self._app_url:
                with suppress(RequestRefusedError):  # the add-on is optional
                    self._rest.command(
                        "serviceapps",
                        "install",
                        url=self._app_url,
                        name=APP_NAME,
                        version=__version__,
                    )
            self._rest.command(
                "cybrowser",
                "show",
                id="cyplugin",
                title="Complexes",
                url=self._panel_url,
                panel="WEST",  # on the right, it would open 180 by 280 pixels
            )
        self._tell("Docked the panel on the left of Cytoscape's window.")
        return True

    def _tell(self, line: str) -> None:
        if line != self._last_said:
            self._last_said = line
            self._say(line)
