// The Start tab: what to cluster, with which method, and a preview of it.
"use strict";

let nameWasTyped = false;
let previewTurn = 0;
let previewedSelection = "";
let seedCount = 0;

function checked(group) {
  return document.querySelector(`input[name=${group}]:checked`).value;
}

function check(group, value) {
  document.querySelector(`input[name=${group}][value=${value}]`).checked = true;
}

// A number as people type it; the service says what is wrong with one that is not.
function typed(input) {
  return input.value.trim().replace(",", ".") || null;
}

function setUpStart() {
  fill($("methods"), state.methods.map((method, place) => h("label", { className: "choice" },
    h("input", { type: "radio", name: "method", value: method.name, checked: !place, onchange: () => showParameters({}) }),
    h("b", {}, method.title), h("span", { className: "hint" }, method.description))));
  showParameters({});
  document.querySelectorAll("input[name=scope]").forEach((input) => (input.onchange = scopeChanged));
  $("weight").onchange = () => {
    $("min-weight").value = "";
    refreshPreview();
  };
  $("min-weight").oninput = () => refreshPreview(400);
  $("run-name").oninput = () => {
    nameWasTyped = $("run-name").value !== "";
    if (nameWasTyped) suggestName();
  };
  $("add-species").onclick = addSpecies;
  $("clear-species").onclick = clearSpecies;
  $("start").onsubmit = (event) => event.preventDefault();
  $("run").onclick = action(startRun);
  addSpecies();
}

function showParameters(values) {
  const method = state.methods.find((each) => each.name === checked("method"));
  const settings = Object.entries(method.parameters).map(([name, schema]) => {
    const input = schema.enum
      ? h("select", {}, schema.enum.map((value) => h("option", { value }, value)))
      : h("input", { placeholder: schema.default === null ? "auto" : schema.default });
    const value = name in values ? values[name] : schema.default;
    Object.assign(input, { name, value: value === null ? "" : value, className: "parameter" });
    const hint = h("span", { className: "hint" }, schema.description);
    return { advanced: schema.advanced, row: h("label", { className: "setting" }, h("span", {}, schema.title), input, hint) };
  });
  fill($("parameters"), settings.filter((each) => !each.advanced).map((each) => each.row));
  fill($("advanced-parameters"), settings.filter((each) => each.advanced).map((each) => each.row));
  suggestName();
}

function scopeChanged() {
  const growing = checked("scope") === "grow";
  if (growing && checked("method") !== "neocomplex") {
    check("method", "neocomplex");
    showParameters({});
  }
  document.querySelector("input[name=method][value=rsrgm]").disabled = growing;
  suggestName();
  refreshPreview();
}

function usualName() {
  return checked("scope") === "grow" ? "grown" : checked("method");
}

// A fresh name by default, so that trying a second setting never costs the first.
function suggestName() {
  const growing = checked("scope") === "grow";
  $("across").hidden = growing || checked("method") !== "neocomplex";
  if (!nameWasTyped) $("run-name").value = unusedRunName(usualName());
  const name = $("run-name").value.trim();
  fill($("replaces"), unusedRunName(name) === name ? "" : "This replaces the run of that name.");
}

function showColumns() {
  const { weights, default_weight } = state.columns;
  fill($("weight"));
  setOptions($("weight"), [["none", "None (unweighted)"], ...weights.map((name) => [name, name])], default_weight);
  $("min-weight").value = "";
}

function scopeSettings() {
  const weight = $("weight").value;
  $("min-weight").disabled = weight === "none";
  return { weight, min_weight: typed($("min-weight")), selection: checked("scope") === "selection" };
}

// Reading a large network is slow, so only the latest wish is served, and only when it shows.
async function refreshPreview(delay) {
  const turn = ++previewTurn;
  if (state.network === null || $("start").hidden) return;
  fill($("preview"), "Reading the network…");
  await new Promise((resolve) => setTimeout(resolve, delay > 0 ? delay : 30));
  if (turn !== previewTurn) return;
  let content;
  try {
    const query = scopeSettings();
    const preview = await request("GET", `/networks/${state.network}/preview`, { query });
    if (checked("scope") !== "whole") await selectionChanged();
    content = previewContent(preview);
  } catch (error) {
    content = h("p", { className: "bad" }, error.message);
  }
  if (turn === previewTurn) fill($("preview"), content);
}

async function selectionChanged() {
  const nodes = await request("GET", `/networks/${state.network}/selection`);
  const before = previewedSelection;
  previewedSelection = nodes.sort().join();
  seedCount = nodes.length;
  return before !== previewedSelection;
}

async function followSelection() {
  if (!$("start").hidden && checked("scope") !== "whole" && (await selectionChanged())) refreshPreview();
}

function previewContent({ input, summary, weight_range, weight_histogram }) {
  const tallest = Math.max(...weight_histogram);
  const bars = weight_histogram.map((count) => styled(h("div"), { height: `${(100 * count) / tallest}%` }));
  return [
    h("p", {}, h("b", {}, `${counted(input.proteins, "protein")}, ${counted(input.edges, "interaction")}`)),
    checked("scope") === "grow" && h("p", {}, `Growing from ${counted(seedCount, "selected protein")}.`),
    paragraphs(summary.length > 1 ? summary.slice(1) : ["No loops, repeats or missing weights."]),
    weight_range && [
      h("div", { className: "histogram" }, bars),
      h("div", { className: "hint ends" }, [weight_range[0], "confidence", weight_range[1]].map(
        (end) => h("span", {}, end.toPrecision ? Number(end.toPrecision(3)) : end))),
    ],
  ];
}

function addSpecies() {
  const file = h("input", { type: "file" });
  const source = h("select", { onchange: () => (file.hidden = source.value !== "file") });
  const name = h("input", { placeholder: "Other species" });
  source.setAttribute("aria-label", "Its network");
  $("others").appendChild(h("div", { className: "other" }, h("div", { className: "filters even" }, name, source), file));
  showOtherNetworks();
}

function clearSpecies() {
  $("species").value = $("orthologs").value = "";
  fill($("others"));
  addSpecies();
}

function showOtherNetworks() {
  const open = state.networks.filter((network) => network.suid !== state.network);
  document.querySelectorAll(".other select").forEach((select) => {
    setOptions(select, [["", "Its network…"], ...networkOptions(open), ["file", "From a file…"]]);
    select.onchange();
  });
}

async function otherSpecies() {
  const others = {};
  for (const row of document.querySelectorAll(".other")) {
    const [name, file] = row.querySelectorAll("input");
    const species = name.value.trim();
    const source = row.querySelector("select").value;
    if (!species && !source) continue;
    if (!species || !source || (source === "file" && !file.files.length) || species in others) {
      throw new Error("Give each other species a name of its own and a network.");
    }
    others[species] = source === "file" ? { file: await upload(file) } : { network: Number(source) };
  }
  return { species: $("species").value.trim() || null, others, orthologs: await upload($("orthologs")) };
}

async function startRun() {
  const parameters = {};
  document.querySelectorAll(".parameter").forEach((input) => {
    if (typed(input) !== null) parameters[input.name] = typed(input);
  });
  const across = $("across").hidden ? { others: {} } : await otherSpecies();
  const open = Object.values(across.others).filter((other) => other.network);
  const elsewhere = await Promise.all(open.map((other) => request("GET", `/networks/${other.network}/runs`)));
  await refreshRuns();
  const body = Object.assign(scopeSettings(), across, {
    network: state.network,
    method: checked("method"),
    parameters,
    name: nameWasTyped ? $("run-name").value.trim() : unusedRunName(usualName(), [].concat(...elsewhere)),
    grow: checked("scope") === "grow",
    push: { style: $("push-style").checked, layout: $("push-layout").checked },
  });
  const job = await request("POST", "/jobs", { body });
  nameWasTyped = false;
  await follow(job);
}

// Fills the form with a stored run's settings.
function copySettings(run) {
  check("method", run.method);
  check("scope", run.grown ? "grow" : run.selection ? "selection" : "whole");
  showParameters(run.parameters);
  $("weight").value = state.columns.weights.includes(run.input.weight_column) ? run.input.weight_column : "none";
  $("min-weight").value = run.input.min_weight === null ? "" : run.input.min_weight;
  clearSpecies();
  $("species").value = run.species || "";
  $("across").open = Boolean(run.species);
  showTab("start");
  scopeChanged();
}
