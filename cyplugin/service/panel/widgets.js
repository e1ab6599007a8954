// The controls of a form, one for each kind of JSON Schema property.
// Each has an `element`, `read()` (undefined for the default), `write(value)` and perhaps `refresh()`.
"use strict";

const FROM_FILE = "file";

function widgetFor(schema) {
  const kinds = schema.anyOf || [schema];
  const types = [].concat(...kinds.map((kind) => kind.type)).filter((type) => type !== "null");
  const listed = [].concat(...kinds.map((kind) => kind.enum || ("const" in kind ? [kind.const] : [])));
  if (schema.format === "upload") return fileWidget();
  if (schema.format === "network") return networkWidget(schema);
  if (schema.format === "open-network") return openNetworkWidget(schema);
  if (schema.format === "networks") return speciesWidget();
  if (schema.format === "references") return referencesWidget();
  if (schema.columns) return columnWidget(schema);
  if (schema.type === "boolean") return tickWidget(schema);
  if (types.includes("boolean")) return choiceWidget(schema, [true, false, ...listed]);
  if (listed.length) return choiceWidget(schema, listed);
  if (types.includes("array")) return listWidget(schema);
  return textWidget(schema, types);
}

function initial(schema) {
  return "preset" in schema ? schema.preset : schema.default;
}

function isBlank(value) {
  return value === null || value === undefined;
}

// A number as people type it. `1,000` is a thousand where only whole numbers fit, and else unclear.
function typedNumber(text, title, whole) {
  const thousands = /^[1-9]\d{0,2}([,. ])\d{3}(\1\d{3})*$/.exec(text);
  const digits = text.replace(/\D/g, "");
  if (thousands && (whole || thousands[1] === " " || thousands[2])) return Number(digits);
  if (thousands && thousands[1] === ",") {
    throw new Error(`${title}: '${text}' could be ${digits} or ${Number(text.replace(",", "."))}; type one of these.`);
  }
  const plain = text.replace(",", ".").replace("−", "-");
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) || !isFinite(plain) || (whole && Number(plain) % 1)) {
    throw new Error(`${title} takes a ${whole ? "whole " : ""}number, not '${text}'.`);
  }
  return Number(plain);
}

function textWidget(schema, types) {
  const numeric = !types.includes("string");
  const element = h("input", { className: numeric ? "short" : "", placeholder: isBlank(schema.default) ? "" : schema.default });
  const read = () => {
    const text = element.value.trim();
    if (text) return numeric ? typedNumber(text, schema.title, !types.includes("number")) : text;
  };
  return { element, read, write: (value) => (element.value = isBlank(value) ? "" : value) };
}

function listWidget(schema) {
  const element = schema.commas ? h("input") : h("textarea", { rows: 2, placeholder: "One on each line" });
  const read = () => {
    const items = element.value.split(schema.commas ? "," : "\n").map((item) => item.trim()).filter(Boolean);
    return items.length ? items : undefined;
  };
  return { element, read, write: (items) => (element.value = (items || []).join(schema.commas ? ", " : "\n")) };
}

function tickWidget(schema) {
  const element = h("input", { type: "checkbox", checked: Boolean(initial(schema)) });
  return {
    element,
    read: () => (element.checked === schema.default ? undefined : element.checked),
    write: (value) => (element.checked = isBlank(value) ? initial(schema) : value),
  };
}

function choiceWidget(schema, choices) {
  const values = isBlank(schema.default) ? [null, ...choices] : choices;
  const words = { null: "automatic", auto: "automatic", true: "yes", false: "no" };
  const element = h("select", { className: "short" }, values.map((value) => h("option", { value }, words[value] || value)));
  const write = (value) => (element.selectedIndex = Math.max(values.indexOf(isBlank(value) ? initial(schema) : value), 0));
  write(null);
  const read = () => (values[element.selectedIndex] === schema.default ? undefined : values[element.selectedIndex]);
  return { element, read, write };
}

// One of the chosen network's columns. For a file, whose columns are not known yet, its title is typed.
function columnWidget(schema) {
  const select = h("select");
  const typed = textWidget({ default: "automatic" }, ["string"]);
  const widget = { element: h("span", {}, select, typed.element), file: null };
  widget.refresh = () => {
    select.hidden = !state.columns || Boolean(widget.file && !widget.file.isEmpty());
    typed.element.hidden = !select.hidden;
    const names = state.columns ? state.columns[schema.columns].map((name) => [name, name]) : [];
    setOptions(select, [["", schema.blank || "Automatic"], ...(schema.columns === "weights" ? [["none", "None"]] : []), ...names]);
  };
  widget.read = () => (select.hidden ? typed.read() : select.value || undefined);
  widget.write = (value) => {
    select.value = Array.from(select.options).some((option) => option.value === value) ? value : "";
    typed.write(select.hidden ? value : null);
  };
  return widget;
}

function fileWidget() {
  const input = h("input", { type: "file", onchange: () => (clear.hidden = !input.files.length) });
  // A file cannot be filled in, but one that is already chosen stays if it has that name.
  const write = (name) => {
    const plain = (text) => text.replace(/[^a-z\d]/gi, "");
    if (name && input.files.length && plain(input.files[0].name) === plain(name)) return;
    input.value = "";
    clear.hidden = true;
  };
  const clear = button("×", () => {
    write();
    input.dispatchEvent(new Event("change", { bubbles: true }));
    input.focus();
  }, "link");
  Object.assign(clear, { hidden: true, title: "Use no file" });
  const read = (reuse) => (input.files.length ? upload(input.files[0], reuse) : undefined);
  return { element: h("span", { className: "file" }, input, clear), read, write, isEmpty: () => !input.files.length };
}

// Networks as options; namesakes show their SUIDs.
function networkOptions(networks) {
  const repeated = (name) => state.networks.filter((other) => other.name === name).length > 1;
  return networks.map(({ suid, name }) => [suid, repeated(name) ? `${name} (SUID ${suid})` : name]);
}

function openNetworkWidget(schema, further = []) {
  const element = h("select");
  const refresh = () => {
    const chosen = element.selectedOptions[0];
    const offered = state.networks.filter((network) => schema.anyNetwork || network.suid !== state.network);
    setOptions(element, [["", schema.blank || "None"], ...networkOptions(offered), ...further]);
    // After a restart, the SUID may be another network's.
    if (chosen && chosen.textContent !== element.selectedOptions[0].textContent) element.value = "";
  };
  const write = (suid) => (element.value = state.networks.some((network) => network.suid === suid) ? suid : "");
  return { element, refresh, read: () => Number(element.value) || undefined, write };
}

// An open network or a file.
function networkWidget(schema) {
  const [open, file] = [openNetworkWidget(schema, [[FROM_FILE, "A file…"]]), fileWidget()];
  const showFile = (open.element.onchange = () => (file.element.hidden = open.element.value !== FROM_FILE));
  const read = async () => {
    if (file.element.hidden) return open.read() && { network: open.read() };
    return file.isEmpty() ? undefined : { file: await file.read() };
  };
  return {
    element: h("span", {}, open.element, file.element),
    read,
    write: () => [open.write, file.write, showFile].forEach((step) => step()),
    refresh: () => [open.refresh, showFile].forEach((step) => step()),
  };
}

// The other species of a cross-species run, each with its network.
function speciesWidget() {
  let rows = [];
  const box = h("span");
  const add = (species = "") => {
    const row = { name: h("input", { placeholder: "Species", value: species }), network: networkWidget({ blank: "Its network…" }) };
    row.network.element.firstChild.setAttribute("aria-label", "Its network");
    row.network.refresh();
    rows.push(row);
    box.appendChild(h("span", { className: "other" }, row.name, row.network.element));
    return row;
  };
  const read = async () => {
    const others = new Map();
    for (const row of rows) {
      const [species, source] = [row.name.value.trim(), await row.network.read()];
      if (!species && !source) continue;
      if (!species || !source || others.has(species)) throw new Error("Give each other species a name of its own and a network.");
      others.set(species, source);
    }
    return others.size ? Object.assign({}, ...Array.from(others, ([species, source]) => ({ [species]: source }))) : undefined;
  };
  const write = (others) => {
    rows = [];
    fill(box);
    (others || [""]).forEach((species) => add(species));
  };
  write();
  const element = h("span", {}, box, button("Add a species", () => add().name.focus(), "link"));
  return { element, read, write, refresh: () => rows.forEach((row) => row.network.refresh()) };
}

// An organism's reference data, which are fetched only by the button.
function referencesWidget() {
  const chosen = () => state.references.find((each) => each.organism === select.value);
  const fetchThem = () => startJob("POST", `/references/${encodeURIComponent(select.value)}`, {}, async (job) => {
    await refreshReferences();
    toast(job.summary);
    select.dispatchEvent(new Event("change", { bubbles: true }));
  });
  const download = button("Download them", fetchThem);
  const select = h("select", { onchange: () => (download.hidden = !chosen() || chosen().complete) });
  const refresh = () => {
    const options = state.references.map((each) => [each.organism, `${each.organism}, ${each.species}${each.complete ? " (downloaded)" : ""}`]);
    setOptions(select, [["", "None"], ...options]);
    select.onchange();
  };
  const write = (value) => {
    select.value = state.references.some((each) => each.organism === value) ? value : "";
    select.onchange();
  };
  return { element: h("span", {}, select, download), read: () => select.value || undefined, write, refresh };
}

async function refreshReferences() {
  state.references = await request("GET", "/references");
  refreshForms();
}
