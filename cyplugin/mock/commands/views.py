"""The `view`, `layout` and `vizmap` commands. Most do nothing, in silence, without a view."""

from functools import partial
from typing import Any

from cyplugin.mock.commands.call import Call, Commands
from cyplugin.mock.model.layouts import LAYOUTS, PREFERRED_LAYOUT, lay_out

command = Commands()


@command("view create")
def create(call: Call) -> Any:
    network = call.network()
    if network.views:
        raise ValueError("Index 0 out of bounds for length 0")
    view = call.session.add_view(network, call.session.inherited_style(network))
    if call.flag("layout", default=True):
        lay_out(view, LAYOUTS[PREFERRED_LAYOUT])
    call.session.set_current(network)
    return [{"network": network.suid, "view": view.suid}]


@command("view set current")
def set_current(call: Call) -> None:
    view = call.named_view()
    network = view.network if view else call.named_network()
    if network and network.views:
        call.session.set_current(network)


@command("view fit content")
def fit_content(call: Call) -> None:
    if view := call.view():
        view.fit_unless_busy(view.network.nodes)


@command("view fit selected")
def fit_selected(call: Call) -> None:
    if view := call.view():
        network = view.network
        ends = [end for edge in network.selected("edge") for end in network.edges[edge]]
        view.fit_unless_busy([*network.selected("node"), *ends])


@command("vizmap apply")
def apply_style(call: Call) -> Any:
    style, views = call.session.find_style(call.required("styles")), call.network().views
    if style is None:
        raise ValueError("No style selected.")
    if not views:
        raise ValueError("No network views selected.")
    for view in views:
        view.apply(style)
    return {"views": [view.suid for view in views]}


def _lay_out(layout: str, argument: str, call: Call) -> None:
    network = call.network(argument)
    for view in network.views:
        lay_out(view, LAYOUTS[layout], call.elements(network, "node"))


command("layout apply preferred")(partial(_lay_out, PREFERRED_LAYOUT, "networkSelected"))
for _layout in LAYOUTS:
    command(f"layout {_layout}")(partial(_lay_out, _layout, "network"))
