"""A user's script. test_py4cytoscape.py runs it, pointed at a mock."""

from pathlib import Path

import networkx as nx
import pandas as pd
import py4cytoscape as p4c

p4c.cytoscape_ping()
assert p4c.cytoscape_version_info()["apiVersion"] == "v1"

nodes = pd.DataFrame({"id": list("ABCD"), "level": [1, 2, 3, 4]})
edges = pd.DataFrame({"source": list("ABC"), "target": list("BCA"), "weight": [0.1, 0.2, 0.3]})
suid = p4c.create_network_from_data_frames(nodes, edges, title="frames")
p4c.create_network_from_networkx(nx.path_graph("XYZ"), title="graph", collection="other")
assert sorted(p4c.get_network_list()) == ["frames", "graph"]
p4c.set_current_network("frames")
assert p4c.get_network_name() == p4c.get_network_name(suid) == "frames"
assert (p4c.get_node_count(), p4c.get_edge_count()) == (4, 3)
assert sorted(p4c.get_all_nodes()) == list("ABCD")
assert len(p4c.get_all_edges()) == 3
graph = p4c.create_networkx_from_network()
assert sorted(graph.edges(data="weight")) == [("A", "B", 0.1), ("B", "C", 0.2), ("C", "A", 0.3)]

p4c.load_table_data(pd.DataFrame({"kind": list("xxyy")}, index=list("ABCD")))
table = p4c.get_table_columns(columns=["name", "kind", "level"]).set_index("name")
assert table.loc["C"].tolist() == ["y", 3]
p4c.delete_table_column("row.names")
assert "row.names" not in p4c.get_table_column_names()
p4c.add_cy_edges(["C", "D"])
assert p4c.get_edge_count() == 4

p4c.create_visual_style("mine", defaults={"NODE_SIZE": 30})
p4c.set_visual_style("mine")
colours = ["#FF0000", "#0000FF"]
p4c.set_node_color_mapping("level", [1, 4], colours, style_name="mine")
p4c.set_node_color_mapping("kind", ["x", "y"], colours, mapping_type="d", style_name="mine")
p4c.set_node_shape_mapping("kind", ["x"], ["DIAMOND"], style_name="mine")
p4c.set_edge_line_style_mapping("name", ["x"], ["DOT"], style_name="mine")
p4c.set_node_label_mapping("name", style_name="mine")
p4c.set_node_border_width_default(3, style_name="mine")
p4c.set_node_custom_pie_chart(["level"], colors=colours, style_name="mine")
p4c.set_node_custom_ring_chart(["level"], colors=colours, slot=2, style_name="mine")
assert p4c.get_node_property(["C"], "NODE_FILL_COLOR") == {"C": "#0000FF"}
p4c.layout_network("circular")
p4c.fit_content()
for _ in range(2):
    p4c.export_image("view.png", overwrite_file=True)
    p4c.save_session("session.cys")
p4c.sandbox_get_from("view.png")
assert Path("view.png").read_bytes().startswith(b"\x89PNG")

group = p4c.create_group("pair", ["A", "B"], nodes_by_col="name")["group"]
assert p4c.list_groups() == {"groups": [group]}
p4c.collapse_group("pair")
assert p4c.get_group_info("pair")["collapsed"]
p4c.expand_group("pair")
p4c.delete_group(["A"], groups_by_col="name")
assert p4c.list_groups() == {"groups": []}

p4c.select_nodes(["A", "B"], by_col="name")
assert sorted(p4c.get_selected_nodes()) == ["A", "B"]
p4c.clear_selection()
assert p4c.get_selected_nodes() is None
assert p4c.get_edge_count(p4c.create_subnetwork(list("ABC"), nodes_by_col="name")) == 3

Path("small.sif").write_text("P\tpp\tQ\n")
p4c.sandbox_send_to("small.sif")
[loaded] = p4c.import_network_from_file("small.sif")["networks"]
assert sorted(p4c.get_all_nodes(loaded)) == ["P", "Q"]
