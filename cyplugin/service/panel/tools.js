// The Results tab's drawers: naming clusters, drawing them in Cytoscape, and exports.
"use strict";

const EXPORTS = { html: "Report (HTML)", tsv: "Table (TSV)", gmt: "Gene sets (GMT)", json: "JSON", cx2: "Network (CX2)" };

function setUpTools() {
  document.querySelectorAll("[data-drawer]").forEach((button) => {
    button.onclick = action(async () => {
      const opening = $(button.dataset.drawer).hidden ? button.dataset.drawer : null;
      showDrawer(opening);
      if (opening) await showNodeColumns();
    });
  });
  const adds = (id, wanted) => ($(id).onclick = action(() => addToRun(wanted())));
  adds("lay-out", () => ({ layout: true }));
  adds("overview", () => ({ overview: true, show: true }));
  adds("predicted", () => ({ predicted_edges: true }));
  adds("groups", () => ({ groups: chosenClusters() }));
  adds("subnetworks", () => ({ subnetworks: chosenClusters(), show: true }));
  adds("restyle", () => ({ style: true, color_by: $("color-by").value || null }));
  $("annotate").onclick = action(annotate);
}

function showDrawer(name) {
  document.querySelectorAll("[data-drawer]").forEach((button) => {
    $(button.dataset.drawer).hidden = button.dataset.drawer !== name;
    button.setAttribute("aria-pressed", button.dataset.drawer === name);
  });
}

function showTools() {
  const { info, methods, citations } = state.run;
  const path = `${runPath(info.name)}/export`;
  $("predicted").hidden = !info.species;
  fill($("methods-text"), methods, citations.map((line) => h("span", { className: "hint" }, line)));
  fill($("formats"), Object.entries(EXPORTS).map(([format, title]) => {
    if (!insideCytoscape) return h("a", { className: "button", href: address(path, { format }), download: "" }, title);
    const save = async () => toast((await request("POST", path, { body: { format } })).messages);
    return h("button", { onclick: action(save) }, title);
  }));
  showTicked();
}

// Read afresh, since people import their fold changes after the run.
async function showNodeColumns() {
  const columns = await request("GET", `/networks/${state.network}/columns`);
  setOptions($("color-by"), [["", "Cluster"], ...columns.numeric_node_columns.map((name) => [name, name])]);
  setOptions($("id-column"), [["", "The best column"], ...columns.identifiers.map((name) => [name, name])]);
}

function showTicked() {
  $("top-choice").hidden = list.ticked.size > 0;
  fill($("ticked"), list.ticked.size > 0 && `For the ${counted(list.ticked.size, "ticked cluster")}:`);
}

function chosenClusters() {
  const top = list.shown.slice(0, Math.max(Number($("top").value), 0)).map((cluster) => cluster.name);
  const names = list.ticked.size ? Array.from(list.ticked) : top;
  if (!names.length || names.length > 100) throw new Error("Choose from 1 to 100 clusters.");
  return names;
}

async function addToRun(body) {
  toast(["Working…"]);
  toast((await request("POST", `${runPath(state.run.info.name)}/extras`, { body })).messages);
}

async function annotate() {
  const files = {};
  for (const id of ["known", "annotations", "ontology"]) files[id] = await upload($(id));
  if (!files.known && !files.annotations) throw new Error("Choose a file of known complexes or of functions.");
  await addToRun(Object.assign(files, { fdr: typed($("fdr")), id_column: $("id-column").value || null }));
  showDrawer(null);
  await openRun(state.run.info.name);
}
