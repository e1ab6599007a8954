// Building the page. Cytoscape's browser is an old WebKit, so the panel keeps to ES2017.
// A docked page can run Cytoscape commands: text enters the page only through h() and fill().
"use strict";

const WIDE_PIXELS = 860; // as in panel.css: from here the list and a cluster stand side by side
const KEYS = { enter: 13, escape: 27, left: 37, up: 38, right: 39, down: 40 };

function $(id) {
  return document.getElementById(id);
}

// Properties are assigned, but for `role`, `aria-*` and `data-*`, which are attributes.
function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.entries(properties || {}).forEach(([name, value]) => {
    if (name === "role" || name.includes("-")) element.setAttribute(name, value);
    else if (name === "style") Object.assign(element.style, value);
    else element[name] = value;
  });
  return fill(element, children);
}

function fill(element, ...children) {
  element.textContent = "";
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child instanceof Node) element.appendChild(child);
    else if (child || child === 0) element.appendChild(document.createTextNode(child));
  };
  add(children);
  return element;
}

function button(title, work, className = "") {
  return h("button", { type: "button", className, onclick: action(work) }, title);
}

function hint(...content) {
  return h("span", { className: "hint" }, content);
}

function badge(text, kind = "") {
  return h("span", { className: `badge ${kind}` }, text);
}

function table(header, rows) {
  const head = h("tr", {}, header.map((title) => h("th", {}, title)));
  const cell = (content) => (content && content.tagName === "TD" ? content : h("td", {}, content));
  return h("table", {}, head, rows.map((row) => h("tr", {}, row.map(cell))));
}

// The first few items as `draw` makes them, and a button for more.
function firstFew(items, count, draw, step = Infinity) {
  const box = h("div", { tabIndex: -1 });
  const show = (shown) => {
    const left = items.length - shown;
    const more = () => show(shown + step).focus({ preventScroll: true });
    const title = left > step ? `Show more (${grouped(left)} left)` : `Show all ${grouped(items.length)}`;
    return fill(box, draw(items.slice(0, shown)), left > 0 && button(title, more, "link"));
  };
  return show(items.length <= count + 2 ? items.length : count);
}

function named(heading, names, count = 24) {
  return names.length > 0 && firstFew(names, count, (some) => h("p", {}, h("b", {}, `${heading}: `), some.join(", ")));
}

// Replaces a list's [value, text] options, and keeps the choice if it is still there.
function setOptions(select, options, fallback) {
  const listing = JSON.stringify(options);
  if (select.listing === listing) return; // redrawing would close it under the user's hand
  select.listing = listing;
  const values = options.map((option) => String(option[0]));
  const earlier = select.options.length ? select.value : null;
  const chosen = [earlier, String(fallback), values[0]].find((value) => values.includes(value));
  fill(select, options.map(([value, text]) => h("option", { value }, text)));
  if (values.length) select.value = chosen;
}

// A key handler. It goes by key codes, since JavaFX gives no names of keys.
function onKey(name, work) {
  return (event) => {
    if (event.keyCode === KEYS[name]) work(event);
  };
}

function isWide() {
  return window.innerWidth >= WIDE_PIXELS;
}

function isShown(element) {
  return element.getClientRects().length > 0;
}

function grouped(count) {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

function counted(count, noun, plural = `${noun}s`) {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function inSentence(label) {
  return label.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}

// A value of one of the types in core/statistics.py.
function formatted(value, type) {
  if (type === "list") return value.join(", ");
  if (type === "flag") return value ? "yes" : "no";
  if (type === "integer") return grouped(value);
  if (type === "text") return value;
  if (type === "probability" && value < 1e-10) return "< 1e-10";
  const size = Math.abs(value);
  if (size && (size < 0.001 || size >= 1e6)) return value.toExponential(0);
  return size && size < 0.1 ? value.toFixed(3) : value.toFixed(size < 100 ? 2 : 0);
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
