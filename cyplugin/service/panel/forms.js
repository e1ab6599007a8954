// Forms, built from the schemas that the service declares. What is switched off never applies.
"use strict";

const allFields = [];

// A part of a form behind a switch.
function section(title, ...content) {
  const body = h("div", { className: "section-body", hidden: true }, content);
  const toggle = h("input", { type: "checkbox", className: "switch", onchange: () => (body.hidden = !toggle.checked) });
  const element = h("div", { className: "section" }, h("label", { className: "section-title" }, toggle, title), body);
  element.turn = (on) => {
    toggle.checked = on;
    toggle.onchange();
  };
  return element;
}

function buildField(name, schema) {
  const widget = widgetFor(schema);
  const control = widget.element;
  const [title, about] = [h("b", {}, schema.title), hint(schema.description)];
  const row = control.type === "checkbox"
    ? h("label", { className: "choice" }, control, schema.title, about)
    : h(control.tagName === "SPAN" ? "div" : "label", { className: control.classList.contains("short") ? "field short" : "field" }, title, control, about);
  row.dataset.field = name;
  Array.from(control.tagName === "SPAN" ? control.children : [control])
    .filter((each) => /INPUT|SELECT|TEXTAREA/.test(each.tagName))
    .forEach((each) => each.setAttribute("aria-label", schema.title));
  if (widget.refresh) widget.refresh();
  const field = { name, schema, widget, row };
  allFields.push(field);
  return field;
}

function buildForm(schemas) {
  const fields = Object.entries(schemas).map(([name, schema]) => buildField(name, schema));
  const rows = (advanced) => fields.filter((field) => Boolean(field.schema.advanced) === advanced).map((field) => field.row);
  const element = h("div", {}, rows(false), rows(true).length > 0 && section("Advanced", rows(true)));
  fields.filter(({ schema }) => schema.unless).forEach(({ schema, widget }) => {
    widget.file = fields.find(({ name }) => name === schema.unless).widget;
    element.addEventListener("change", widget.refresh);
  });
  return { element, fields };
}

function applies(row) {
  return !row.closest("[hidden]:not([role=tabpanel])");
}

// The values that differ from their defaults, with files uploaded.
async function readFields(fields, reuse) {
  const values = {};
  for (const { name, schema, widget, row } of fields) {
    const value = applies(row) ? await widget.read(reuse) : schema.preset;
    if (value !== undefined) values[name] = value;
  }
  return values;
}

// Fills in values, puts the other fields back to their defaults, and switches on what has a value.
function writeFields(fields, values) {
  fields.forEach(({ name, widget, row }) => {
    widget.write(values[name]);
    if (name in values) switchOn(row);
  });
}

function switchOn(element) {
  for (let part = element; part; part = part.parentElement) if (part.turn) part.turn(true);
}

function refreshForms() {
  allFields.forEach(({ widget }) => widget.refresh && widget.refresh());
}

// The field that a message means by a name, a path such as parameters.min_size, or a flag.
function findField(option) {
  const names = option.replace(/^no-/, "").replace(/-/g, "_").split(".");
  const found = allFields.filter(({ name, schema }) => names.includes(name) || schema.flag === `--${option}`);
  const here = (field) => !field.row.closest("[role=tabpanel]").hidden;
  const offered = (field) => !field.row.closest("[hidden]:not([role=tabpanel]):not(.section-body):not(.drawer)");
  const rank = (field) => 2 * offered(field) + here(field);
  return found.reduce((best, field) => (rank(field) > rank(best) ? field : best), found[0]);
}

function revealField({ row }) {
  showTab(row.closest("[role=tabpanel]").id);
  const drawer = row.closest(".drawer");
  if (drawer) showDrawer(drawer.id);
  switchOn(row);
  row.scrollIntoView();
  row.closest(".pane, .page").scrollTop -= 40; // so that its section's title shows
  const control = Array.from(row.querySelectorAll("input, select, textarea")).find(isShown);
  if (control) control.focus();
  row.dispatchEvent(new Event("change", { bubbles: true }));
}

// The choice of method, with the chosen one's parameters.
function buildMethodForm(group) {
  const parts = state.forms.methods.map((method, place) => ({
    method,
    form: buildForm(method.parameters),
    radio: h("input", { type: "radio", name: group, value: method.name, checked: !place, onchange: () => showChosen() }),
  }));
  const showChosen = () => parts.forEach(({ form, radio }) => (form.element.hidden = !radio.checked));
  showChosen();
  const element = section("Method and its settings",
    parts.map(({ method, radio }) => h("label", { className: "choice" }, radio, h("b", {}, method.title), hint(method.description))),
    parts.map(({ form }) => form.element));
  const read = async () => {
    const { method, form } = parts.find(({ radio }) => radio.checked && applies(radio)) || parts[0];
    return { method: method.name, parameters: await readFields(form.fields) };
  };
  const write = (name, values) => {
    const chosen = parts.find(({ method }) => method.name === name);
    chosen.radio.checked = true;
    showChosen();
    writeFields(chosen.form.fields, values);
    if (chosen !== parts[0]) switchOn(element);
  };
  return { element, read, write };
}

// Declared forms, each behind its switch. `overrides` apply to every field's schema.
function buildSections(names, overrides = {}) {
  const sections = names.map((name) => {
    const { title, fields } = state.forms.forms[name];
    const form = buildForm(Object.assign({}, ...Object.keys(fields).map((key) => ({ [key]: Object.assign({}, fields[key], overrides) }))));
    return { name, fields: form.fields, element: section(title, form.element) };
  });
  return { sections, fields: [].concat(...sections.map((each) => each.fields)) };
}
