// The Runs tab: what is stored in the network's columns.
"use strict";

function setUpRuns() {
  const form = buildForm(state.forms.forms.importing.fields);
  fill($("import-form"), form.element);
  $("import").onclick = action(async () => {
    const body = Object.assign(await readFields(form.fields), { replace: false });
    if (!body.file) throw new Error("Choose a file of clusters.");
    await startJob("POST", `/networks/${state.network}/runs`, { body }, runStored);
  });
  showRuns();
}

function showRuns() {
  const hadFocus = $("run-list").contains(document.activeElement);
  const none = state.network === null ? "Choose a network." : state.stamp === null ? "Reading the runs…" : "This network has no runs yet.";
  const cards = state.runs.map((run) => (run.half_removed ? leftoverCard : runCard)(run));
  fill($("run-list"), cards.length ? cards : h("p", { className: "empty" }, none));
  $("import-card").hidden = state.network === null;
  offerRuns();
  warnOfReplacing();
  if (hadFocus) focusView();
}

// What was not left at its default: the method's parameters, and the other options.
function settingsOf(run) {
  const method = state.forms.methods.find((each) => each.name === run.method);
  const parameters = {};
  Object.entries(method ? method.parameters : {}).forEach(([name, schema]) => {
    const value = run.parameters[name];
    if (value !== undefined && value !== schema.default && value !== schema.preset) parameters[name] = value;
  });
  const options = Object.assign({}, run.settings);
  ["selection", "grow"].forEach((name) => delete options[name]); // these are told by the run's scope
  return { method, parameters, options };
}

function settingText(schema, value) {
  if (value === true) return schema.title;
  const words = value === false ? "no" : value === null ? "none" : [].concat(value).join(", ");
  return `${schema.title}: ${words}`;
}

function runFacts(run) {
  const { method, parameters, options } = settingsOf(run);
  const schemaOf = (name) => (start.fields.find((field) => field.name === name) || { schema: { title: capitalised(name) } }).schema;
  const shown = Object.assign(run.species ? { species: run.species } : {}, options);
  const background = state.networks.find(({ suid }) => suid === options.background_network);
  if (background) shown.background_network = background.name;
  return [
    run.grown && (run.seeds.length ? `Grown from ${run.seeds.slice(0, 10).join(", ")}${run.seeds.length > 10 ? "…" : ""}` : "Grown from a selection"),
    run.selection && `Only ${counted(run.input.proteins, "selected protein")}`,
    !("weight" in options) && run.input.weight_column && run.uses_weights && `Weighted by ${run.input.weight_column}`,
    ...Object.entries(parameters).map(([name, value]) => settingText(method.parameters[name], value)),
    ...Object.entries(shown).map(([name, value]) => settingText(schemaOf(name), value)),
  ].filter(Boolean);
}

function runCard(run) {
  const { method } = settingsOf(run);
  const buttons = h("div", { className: "buttons" });
  const offer = () => fill(buttons,
    button("Open", () => visitRun(run), "primary"),
    method && button("Repeat", () => repeatRun(run)),
    method && button("Settings", () => copySettings(run)),
    button("Remove", () => ask().lastChild.focus(), "danger"));
  const ask = () => fill(buttons,
    h("p", {}, `This takes away the run’s ${madeBy(run).join(", ")}. What you have edited is kept.`),
    button("Remove it", () => removeRun(run), "danger"),
    button("Keep", () => offer().lastChild.focus()));
  return h("section", { className: "card", "data-run": run.name },
    h("div", { className: "ends" }, h("h2", {}, run.name), hint(localTime(run.date))),
    h("p", {}, `${method ? method.title : "Imported"} · ${counted(run.clusters, "cluster")}`),
    h("ul", { className: "facts" }, runFacts(run).map((fact) => h("li", {}, fact))),
    offer());
}

function madeBy({ created }) {
  const count = (kind) => created.filter((made) => made.startsWith(kind)).length;
  const several = ["network", "group", "style"].filter(count).map((kind) => (count(kind) > 1 ? counted(count(kind), kind) : kind));
  return ["columns", ...(count("layout") ? ["map"] : []), ...(count("predicted") || count("background") ? ["added edges"] : []), ...several];
}

function leftoverCard(run) {
  return h("section", { className: "card", "data-run": run.name },
    h("h2", {}, run.name),
    h("p", {}, "Its removal did not finish, and some of it is still in the network."),
    button("Remove the rest", () => removeRun(run), "danger"));
}

function localTime(text) {
  const date = new Date(text);
  return new Date(date - 60000 * date.getTimezoneOffset()).toISOString().slice(0, 16).replace("T", " ");
}

// Under a new name, so that last week's run is there to compare with.
function repeatRun(run, parameters = {}) {
  if (!run.repeatable) return copySettings(Object.assign({}, run, { parameters: Object.assign({}, run.parameters, parameters) }));
  return startJob("POST", `${runPath(run)}/repeat`, { body: { replace: false, parameters } }, runStored);
}

function removeRun(run) {
  return startJob("DELETE", runPath(run), {});
}
