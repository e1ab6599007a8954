// Talking to the service, and what the panel knows from it.
"use strict";

const state = {
  forms: null, // what the service declares: forms, methods and export formats
  networks: [],
  network: null, // the chosen network's SUID; null where a file is to be opened
  columns: null, // these three are of the chosen network
  runs: [],
  stamp: null,
  run: null, // the run in the Results tab
  references: [],
  uploads: new WeakMap(),
};
const token = new URLSearchParams(location.search).get("token");
const insideCytoscape = /JavaFX|CyBrowser/i.test(navigator.userAgent);

function address(path, query) {
  const pairs = Object.entries(Object.assign({ token }, query))
    .filter((pair) => pair[1] !== null && pair[1] !== undefined)
    .map((pair) => pair.map(encodeURIComponent).join("="));
  return `/api/v1${path}${pairs.length ? "?" : ""}${pairs.join("&")}`;
}

function wholeRuns() {
  return state.runs.filter((run) => !run.half_removed);
}

function runPath(run) {
  return `/networks/${run.network}/runs/${encodeURIComponent(run.name)}`;
}

function request(method, path, { query, body, bytes, asJob } = {}) {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open(method, address(path, query));
    xhr.onerror = () => reject(Object.assign(new Error("cyplugin has stopped; start it with: cyplugin serve"), { code: "stopped" }));
    xhr.onload = () => {
      const json = /json/.test(xhr.getResponseHeader("Content-Type"));
      const reply = json ? JSON.parse(xhr.responseText) : { message: xhr.statusText };
      if (reply.error === "cytoscape_unavailable") watch.missed = true;
      if (json && xhr.status < 300) resolve(reply);
      else reject(Object.assign(new Error(reply.message), { code: reply.error }));
    };
    if (asJob) xhr.setRequestHeader("Prefer", "respond-async");
    if (method === "POST") {
      xhr.setRequestHeader("Content-Type", bytes ? "application/octet-stream" : "application/json");
    }
    xhr.send(method === "POST" ? bytes || JSON.stringify(body || {}) : null);
  });
}

// The id of an uploaded file. Only a preview may `reuse` one, since it may have been saved again.
async function upload(file, reuse) {
  if (reuse && state.uploads.has(file)) return state.uploads.get(file);
  const bytes = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`Cannot read '${file.name}'; choose it again.`));
    reader.readAsArrayBuffer(file);
  });
  const { id } = await request("POST", "/files", { query: { name: file.name }, bytes });
  state.uploads.set(file, id);
  return id;
}
