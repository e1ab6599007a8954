// The Start tab: one button, with every option behind a switch.
"use strict";

const SCOPES = {
  whole: "The whole network",
  selection: "Only the selected proteins",
  grow: "Grow a complex from the selected proteins",
};
const start = {};

function setUpStart() {
  const { sections, fields } = buildSections(state.forms.start);
  const radios = Object.keys(SCOPES).map((value) => h("input", { type: "radio", name: "scope", value, checked: value === "whole" }));
  const scope = section("Selected proteins", radios.map((radio) => h("label", { className: "choice" }, radio, SCOPES[radio.value])));
  const [method, extras] = [buildMethodForm("method"), buildForm(state.forms.forms.extras.fields)];
  const options = section("Options", scope, method.element, sections.map((each) => each.element));
  const placement = sections.find((each) => each.name === "placement");
  placement.element.lastChild.appendChild(extras.element);
  Object.assign(start, { sections, fields, radios, scope, method, extras, file: fileWidget() });
  start.name = fields.find((field) => field.name === "name");
  start.replaces = start.name.row.appendChild(h("span", { className: "hint bad" }));
  start.file.element.firstChild.setAttribute("aria-label", "Your file");
  fill($("source"), start.file.element);
  fill($("options"), options);
  $("start").onchange = $("start").oninput = (event) => {
    if (state.network === null) watch.wantsFile = !start.file.isEmpty() || watch.wantsFile;
    warnOfReplacing();
    refreshPreview(event.type === "input" ? 600 : 30);
  };
  $("start").onsubmit = (event) => event.preventDefault();
  $("run").onclick = action(startRun);
}

// Follows a change of network, whose columns and neighbours are not the last one's.
function showStart() {
  const fromFile = state.network === null;
  $("file-source").hidden = !fromFile;
  start.scope.hidden = fromFile;
  start.sections.find((each) => each.name === "file").element.hidden = !fromFile;
  const particular = ["weight", "min_weight", "where", "label_column", "id_column", "species", "others"];
  writeFields(start.fields.filter((field) => particular.includes(field.name)), {});
  forgetPreview();
}

function chosenScope() {
  const radio = start.radios.find((each) => each.checked);
  return applies(radio) ? radio.value : "whole";
}

function warnOfReplacing() {
  const name = (start.name.widget.read() || "").toLowerCase();
  fill(start.replaces, state.runs.some((run) => run.name.toLowerCase() === name) && "This replaces the run of that name.");
}

// The network or file, and what these fields say of it.
async function startRequest(fields, reuse) {
  const values = await readFields(fields, reuse);
  if (state.network !== null) return Object.assign(values, { network: state.network, selection: chosenScope() === "selection" });
  if (start.file.isEmpty()) throw new Error("Choose a file, or open a network in Cytoscape.");
  return Object.assign(values, { file: await start.file.read(reuse) });
}

async function startRun() {
  const body = Object.assign(await startRequest(start.fields), await start.method.read());
  Object.assign(body, { grow: chosenScope() === "grow", push: await readFields(start.extras.fields) });
  // A fresh name unless one is typed, so that trying a second setting never costs the first.
  Object.assign(body, { replace: Boolean(body.name), open: Boolean(body.file) });
  await startJob("POST", "/jobs", { body }, runStored);
}

// Fills the form with a stored run's settings. Files are not stored, and must be chosen again.
function copySettings(run) {
  $("options").querySelectorAll(".section").forEach((part) => part.turn(false));
  const { parameters, options } = settingsOf(run);
  const scope = run.grown ? "grow" : run.selection ? "selection" : "whole";
  start.radios.find((radio) => radio.value === scope).checked = true;
  if (scope !== "whole") switchOn(start.scope);
  start.method.write(run.method, parameters);
  writeFields(start.fields, options);
  switchOn($("options").firstChild);
  showTab("start");
  warnOfReplacing();
  const lacking = start.fields.filter(({ name, widget }) => name in options && (name === "others" || (widget.isEmpty && widget.isEmpty())));
  const again = lacking.length ? ` Choose these again: ${lacking.map(({ name }) => `\`${name}\``).join(", ")}.` : "";
  toast([`The settings are filled in.${again}`]);
}
