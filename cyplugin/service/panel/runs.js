// The Runs tab: what is stored in the network's columns.
"use strict";

const COMPARED_ROWS = 200;

function setUpRuns() {
  $("compare").onclick = action(compareRuns);
  $("import").onclick = action(async () => {
    const file = await upload($("import-file"));
    if (!file) throw new Error("Choose a file of clusters.");
    const body = { file, name: unusedRunName("imported") };
    const run = await request("POST", `/networks/${state.network}/runs`, { body });
    await chooseNetwork(run.network, run.name);
    showTab("results");
  });
}

async function refreshRuns() {
  const network = state.network;
  const runs = network === null ? [] : await request("GET", `/networks/${network}/runs`);
  if (network !== state.network) return;
  state.runs = runs.reverse();
  const none = h("p", { className: "empty" }, "This network has no runs yet.");
  fill($("run-list"), runs.length ? runs.map(runCard) : none);
  const names = runs.map((run) => [run.name, run.name]);
  $("compare-card").hidden = runs.length < 2;
  [$("compare-second"), $("compare-first")].forEach((select, age) => setOptions(fill(select), names, runs[age] && runs[age].name));
  fill($("comparison"));
  if (state.run && !runs.some((run) => run.date === state.run.info.date)) showRun(null);
  suggestName();
}

function runCard(run) {
  const method = state.methods.find((each) => each.name === run.method);
  const changed = Object.entries(method ? method.parameters : {})
    .filter(([name, schema]) => schema.default !== null && name in run.parameters && run.parameters[name] !== schema.default)
    .map(([name, schema]) => `${schema.title.toLowerCase()} ${run.parameters[name]}`);
  const facts = [
    method ? method.title : "Imported",
    counted(run.clusters, "cluster"),
    run.species && "across species",
    run.selection && "a selection",
    run.grown && "grown from a selection",
    run.input.weight_column && `weighted by ${run.input.weight_column}`,
    run.input.min_weight !== null && `cut-off ${run.input.min_weight}`,
    ...changed,
  ];
  const button = (title, work, className) => h("button", { className: className || "", onclick: action(work) }, title);
  const buttons = h("div", { className: "buttons" });
  const offer = () => fill(buttons,
    button("Open", () => openRun(run.name).then(() => showTab("results")), "primary"),
    method && button("Repeat", () => repeatRun(run)),
    method && button("Settings", () => copySettings(run)),
    button("Remove", ask, "danger"));
  const ask = () => fill(buttons,
    h("p", {}, `This deletes the run’s columns${run.created.length ? " and its " : ""}${run.created.join(", ")}.`),
    button("Remove it", () => removeRun(run), "danger"),
    button("Keep", offer));
  offer();
  const card = h("section", { className: "card" },
    h("div", { className: "ends" }, h("h2", {}, run.name), h("span", { className: "hint" }, localTime(run.date))),
    h("p", {}, facts.filter(Boolean).join(" · ")),
    buttons);
  card.dataset.run = run.name;
  return card;
}

function localTime(text) {
  const date = new Date(text);
  return new Date(date - 60000 * date.getTimezoneOffset()).toISOString().slice(0, 16).replace("T", " ");
}

async function repeatRun(run) {
  if (!run.species) {
    // Under a new name, so that last week's run is there to compare with.
    const body = { name: unusedRunName(run.name.replace(/ \d+$/, "").slice(0, 55)) };
    return follow(await request("POST", `${runPath(run.name)}/repeat`, { body }));
  }
  copySettings(run);
  toast(["The settings are filled in. Choose the other networks and the ortholog file again."]);
}

async function removeRun(run) {
  toast((await request("DELETE", runPath(run.name))).messages);
  await refreshRuns();
}

async function compareRuns() {
  const first = $("compare-first").value;
  const second = $("compare-second").value;
  const { shared, only_first, only_second } = await request("GET", `${runPath(first)}/comparison`, { query: { other: second } });
  const { titles } = await request("GET", runPath(first));
  const chip = (run, name) => h("button", { className: "chip", onclick: action(async () => {
    await openRun(run);
    showTab("results");
    await openCluster(state.run.clusters.find((cluster) => cluster.name === name));
  }) }, name);
  const rest = (items) => items.length > COMPARED_ROWS && h("p", { className: "hint" }, `And ${items.length - COMPARED_ROWS} more.`);
  const only = (run, names) => names.length > 0 && [
    h("h3", {}, `Only in ${run} (${names.length})`), names.slice(0, COMPARED_ROWS).map((name) => chip(run, name)), rest(names)];
  const rows = shared.slice(0, COMPARED_ROWS).map((pair) => [
    [chip(first, pair.first), titles[pair.first]], chip(second, pair.second),
    `${pair.shared} of ${pair.first_size + pair.second_size - pair.shared}`, pair.overlap_score.toFixed(2)]);
  fill($("comparison"),
    h("h3", {}, `In both (${shared.length})`),
    shared.length > 0 && table([first, second, "Shared", "Overlap"], rows), rest(shared),
    only(first, only_first), only(second, only_second));
}
