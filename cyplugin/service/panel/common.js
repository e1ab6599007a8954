// What every part of the panel shares. Cytoscape's browser is an old WebKit, so keep to ES2017.
// A docked page can run Cytoscape commands: text enters the page only through h() and fill().
"use strict";

const state = { network: null, networks: [], runs: [], methods: [], columns: null, run: null };
const token = new URLSearchParams(location.search).get("token");
const insideCytoscape = /JavaFX|CyBrowser/i.test(navigator.userAgent);

function $(id) {
  return document.getElementById(id);
}

function h(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), children);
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

function paragraphs(lines) {
  return lines.map((line) => h("p", {}, line));
}

function table(header, rows) {
  const head = h("tr", {}, header.map((title) => h("th", {}, title)));
  const cell = (content) => (content && content.tagName === "TD" ? content : h("td", {}, content));
  return h("table", {}, head, rows.map((row) => h("tr", {}, row.map(cell))));
}

function styled(element, style) {
  Object.assign(element.style, style);
  return element;
}

// Replaces a list's [value, text] options, and keeps the choice if it is still there.
function setOptions(select, options, fallback) {
  const values = options.map((option) => String(option[0]));
  const chosen = [select.value, String(fallback), values[0]].find((v) => values.includes(v));
  fill(select, options.map(([value, text]) => h("option", { value }, text)));
  if (values.length) select.value = chosen;
}

// Networks as options; namesakes show their SUIDs.
function networkOptions(networks) {
  const repeated = (name) => state.networks.filter((other) => other.name === name).length > 1;
  return networks.map(({ suid, name }) => [suid, repeated(name) ? `${name} (SUID ${suid})` : name]);
}

function counted(count, noun) {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

function address(path, query) {
  const pairs = Object.entries(Object.assign({ token }, query))
    .filter((pair) => pair[1] !== null && pair[1] !== undefined)
    .map((pair) => pair.map(encodeURIComponent).join("="));
  return `/api/v1${path}${pairs.length ? "?" : ""}${pairs.join("&")}`;
}

function runPath(name, network) {
  return `/networks/${network || state.network}/runs/${encodeURIComponent(name)}`;
}

function request(method, path, { query, body, bytes } = {}) {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open(method, address(path, query));
    xhr.onerror = () => reject(new Error("cyplugin has stopped; start it with: cyplugin serve"));
    xhr.onload = () => {
      const json = /json/.test(xhr.getResponseHeader("Content-Type"));
      const reply = json ? JSON.parse(xhr.responseText) : { message: xhr.statusText };
      if (json && xhr.status < 300) resolve(reply);
      else reject(Object.assign(new Error(reply.message), { status: xhr.status }));
    };
    if (method === "POST") {
      xhr.setRequestHeader("Content-Type", bytes ? "application/octet-stream" : "application/json");
    }
    xhr.send(method === "POST" ? bytes || JSON.stringify(body || {}) : null);
  });
}

// The id of the file chosen in an input, or null if there is none.
async function upload(input) {
  const file = input.files[0];
  if (!file) return null;
  const bytes = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`Cannot read ${file.name}; choose it again.`));
    reader.readAsArrayBuffer(file);
  });
  return (await request("POST", "/files", { query: { name: file.name }, bytes })).id;
}

let toastTimer = null;

function toast(lines, bad) {
  fill($("toast"), paragraphs(lines)).hidden = !lines.length;
  $("toast").classList.toggle("bad", Boolean(bad));
  clearTimeout(toastTimer);
  if (!bad) toastTimer = setTimeout(() => toast([]), 4000 + 40 * lines.join().length);
}

// An event handler that shows its failure, and disables its button while it works.
function action(work) {
  return async (event) => {
    const target = event && event.currentTarget;
    const button = target && target.tagName === "BUTTON" ? target : {};
    button.disabled = true;
    try {
      await work(event);
    } catch (error) {
      toast([error.message], true);
    } finally {
      button.disabled = false;
    }
  };
}

// Shows a job's progress until it ends, then opens its run.
async function follow(job) {
  toast([]);
  $("cancel").onclick = action(() => request("DELETE", `/jobs/${job.id}`));
  $("job").hidden = false;
  try {
    while (job.status === "queued" || job.status === "running") {
      fill($("job-message"), job.message);
      styled($("job-bar"), { width: `${100 * job.progress}%` });
      await new Promise((resolve) => setTimeout(resolve, 120));
      job = await request("GET", `/jobs/${job.id}`);
    }
  } finally {
    $("job").hidden = true;
  }
  if (job.status === "done" && job.run) {
    await chooseNetwork(job.run.network, job.run.name);
    showTab("results");
    toast(job.summary.slice(job.summary.findIndex((line) => line.startsWith("Stored in "))));
  } else {
    toast([job.message], job.status === "failed");
    await refreshRuns();
  }
}

function unusedRunName(wanted, elsewhere = []) {
  const taken = [...state.runs, ...elsewhere].map((run) => run.name.toLowerCase());
  let name = wanted;
  for (let number = 2; taken.includes(name.toLowerCase()); number++) name = `${wanted} ${number}`;
  return name;
}
