// The Results tab's tools: naming clusters, measurements, drawing in Cytoscape, and exports.
"use strict";

const USUALLY_TOGETHER = 20;
const drawers = {};

function setUpTools() {
  document.querySelectorAll("[data-drawer]").forEach((opener) => {
    opener.onclick = action(async () => {
      const opening = $(opener.dataset.drawer).hidden ? opener.dataset.drawer : null;
      showDrawer(opening);
      if (opening) await checkNetwork(); // people import their fold changes after the run
    });
  });
  Object.entries({ naming: "names", measuring: "measures" }).forEach(([name, form]) => {
    drawers[name] = buildForm(state.forms.forms[form].fields);
    fill($(`${name}-form`), drawers[name].element);
  });
  drawers.fill = buildField("color_by", state.forms.forms.fill.fields.color_by);
  drawers.fill.widget.element.firstChild.id = "color-by";
  fill($("fill-form"), drawers.fill.row);
  const adds = (id, wanted) => ($(id).onclick = action(async () => addToRun(await wanted())));
  const drawn = (wanted) => () => Object.assign({ clusters: chosenClusters(), color_by: chosenFill(), show: true }, wanted);
  ["map", "map-ticked", "draw-map"].forEach((id) => adds(id, drawn({ layout: true })));
  ["together", "together-ticked"].forEach((id) => adds(id, () => drawn({ subnetworks: chosenClusters() || USUALLY_TOGETHER })()));
  adds("overview", drawn({ overview: true }));
  adds("restyle", drawn({ style: true }));
  adds("groups", () => ({ groups: chosenClusters() || needChoice() }));
  adds("predicted", () => ({ predicted_edges: true }));
  adds("borrowed", () => ({ background_edges: true }));
  adds("resample", () => ({ support: true }));
  adds("clear-names", () => ({ clear_names: true }));
  $("annotate").onclick = action(() => submitDrawer("naming", "Choose known complexes, annotations or reference data."));
  $("measure").onclick = action(() => submitDrawer("measuring", "Choose a column or a file of measurements.", sortByShift));
  $("top").oninput = showChoice;
  $("color-by").onchange = () => showDetail(detailed);
}

function showDrawer(name) {
  const opener = document.querySelector("[data-drawer][aria-expanded=true]");
  const hadFocus = opener && $(opener.dataset.drawer).contains(document.activeElement);
  document.querySelectorAll("[data-drawer]").forEach((each) => {
    $(each.dataset.drawer).hidden = each.dataset.drawer !== name;
    each.setAttribute("aria-expanded", each.dataset.drawer === name);
  });
  $("choice").hidden = name !== "drawing" && name !== "exports";
  if (!$("choice").hidden) $(name).insertBefore($("choice"), $(name).querySelector(".chosen"));
  if (!$("choice").hidden) showChoice();
  if (hadFocus) opener.focus();
}

function showTools() {
  const { info, clusters, methods, citations } = state.run;
  $("predicted").hidden = !info.species;
  $("borrowed").hidden = !clusters.some((cluster) => cluster.background_edges.length);
  $("clear-names").hidden = !clusters.some((cluster) => cluster.title);
  $("resampling").hidden = !state.forms.methods.some(({ name }) => name === info.method) || clusters.some(({ support }) => support !== null);
  fill($("methods-text"), methods, citations.map((line) => hint(line)));
  const offer = ({ name, title, drawn }) => button(title, () => {
    const picture = drawn ? { clusters: chosenClusters(), color_by: chosenFill() } : {};
    return exportFile(`${runPath(info)}/export`, Object.assign({ format: name }, picture), asShown());
  });
  fill($("formats"), state.forms.formats.filter(({ drawn }) => !drawn).map(offer));
  fill($("drawn-formats"), state.forms.formats.filter(({ drawn }) => drawn).map(offer));
}

// The ticked clusters, or the top of the list as it stands. Null leaves the choice to the service.
function chosenClusters() {
  if (list.ticked.size) return Array.from(list.ticked);
  const typed = !$("choice").hidden && $("top").value.trim();
  if (!typed && list.matching.size === state.run.clusters.length && $("sort").value === "rank" && !list.reversed) return null;
  const count = typed ? typedNumber(typed, "The top of the list", true) : state.forms.most_chosen;
  if (count < 1 || !list.shown.length) throw new Error("Choose at least one cluster.");
  return list.shown.slice(0, count).map((cluster) => cluster.name);
}

// With its drawer closed, the fill stays as Cytoscape has it.
function chosenFill() {
  return (!$("choice").hidden && $("color-by").value) || null;
}

function needChoice() {
  $("top").focus();
  throw new Error("Tick the clusters to group, or say how many from the top of the list.");
}

function showChoice() {
  $("top-choice").hidden = list.ticked.size > 0;
  let text;
  try {
    const names = chosenClusters();
    text = names ? `${counted(names.length, list.ticked.size ? "ticked cluster" : "cluster")}: ${names.slice(0, 8).join(", ")}${names.length > 8 ? "…" : ""}`
      : "The best clusters, as many as stay readable. Tick some to choose.";
  } catch (error) {
    text = error.message;
  }
  fill($("chosen"), text);
}

function addToRun(body, finish) {
  return startJob("POST", `${runPath(state.run.info)}/extras`, { body, query: asShown() }, finish);
}

async function submitDrawer(name, ifEmpty, afterwards) {
  const body = await readFields(drawers[name].fields);
  if (!Object.keys(body).length) throw new Error(ifEmpty);
  await addToRun(body, (job, waiting) => {
    toast(job.summary);
    if (!waiting || !state.run) return;
    showDrawer(null);
    if (afterwards) afterwards();
  });
}

function sortByShift() {
  if (state.run.statistics.some(({ key }) => key === "shift_fdr")) $("sort").value = "shift_fdr";
  $("sort").onchange();
}
