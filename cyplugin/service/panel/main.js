// Tabs, the choice of network, and keeping up with Cytoscape.
"use strict";

const POLL_MILLISECONDS = 1500;
const TABS = ["start", "results", "runs"];
let wantedNetwork = null;

function showTab(name) {
  TABS.forEach((tab) => {
    $(tab).hidden = tab !== name;
    $(`tab-${tab}`).setAttribute("aria-selected", tab === name);
  });
}

// Tabs catch up as they open, since scripts and people change Cytoscape behind the panel's back.
async function visitTab(name) {
  showTab(name);
  if (state.network === null) return;
  if (name === "start") {
    const before = JSON.stringify(state.columns.weights);
    state.columns = await request("GET", `/networks/${state.network}/columns`);
    if (JSON.stringify(state.columns.weights) !== before) showColumns();
    refreshPreview();
  }
  await refreshRuns();
  if (name === "results" && !state.run && state.runs.length) await openRun(state.runs[0].name);
}

async function chooseNetwork(suid, runName) {
  wantedNetwork = suid;
  if (suid !== state.network) {
    const columns = suid === null ? null : await request("GET", `/networks/${suid}/columns`);
    if (suid !== wantedNetwork) return;
    if (state.network !== null) clearSpecies();
    Object.assign(state, { network: suid, columns });
    showRun(null);
    showOtherNetworks();
    if (columns) showColumns();
    else fill($("preview"), "No network.");
    refreshPreview();
  }
  $("network").value = suid;
  await refreshRuns();
  if (runName) await openRun(runName);
  else if (!$("results").hidden && state.runs.length) await openRun(state.runs[0].name);
}

async function showNetworks(networks) {
  const listing = (all) => JSON.stringify(all.map((network) => [network.suid, network.name]));
  const changed = listing(networks) !== listing(state.networks);
  const earlier = state.networks.find((network) => network.suid === state.network);
  state.networks = networks;
  if (changed) {
    setOptions($("network"), networkOptions(networks));
    showOtherNetworks();
  }
  if (networks.some((network) => network.suid === state.network)) return;
  // Reopening a session changes every SUID.
  const next = networks.find((network) => earlier && network.name === earlier.name)
    || networks.find((network) => network.current) || networks[0];
  if (next || state.network !== null) await chooseNetwork(next ? next.suid : null);
}

// The panel stays put when Cytoscape switches, since opening a subnetwork switches it too.
function showCurrentNetwork(connected) {
  const ours = (name) => state.runs.some((run) => name.startsWith(`${run.name} `));
  const current = state.networks.find((network) => network.current);
  $("elsewhere").hidden = !(connected && current && current.suid !== wantedNetwork && !ours(current.name));
  if ($("elsewhere").hidden) return;
  fill($("elsewhere").firstChild, `Cytoscape is showing ${current.name}.`);
  $("elsewhere").lastChild.onclick = action(() => chooseNetwork(current.suid).then(() => showCurrentNetwork(true)));
}

async function resumeJob() {
  const job = (await request("GET", "/jobs")).find((each) => each.status === "running");
  if (job) await follow(job);
}

async function poll() {
  let connection = { connected: false };
  let notice = "";
  try {
    connection = (await request("GET", "/health")).cytoscape;
    if (!state.methods.length) {
      state.methods = await request("GET", "/methods");
      setUpStart();
      action(resumeJob)();
    }
    if (connection.connected) {
      await showNetworks(await request("GET", "/networks"));
      if (state.network === null) notice = "Open a network in Cytoscape to begin.";
      else await followSelection();
    } else {
      notice = connection.message;
    }
  } catch (error) {
    notice = error.message;
  }
  fill($("connection"), connection.connected ? `Cytoscape ${connection.version}` : "Not connected");
  $("connection").classList.toggle("up", connection.connected);
  showCurrentNetwork(connection.connected);
  fill($("notice"), notice).hidden = !notice;
  setTimeout(poll, POLL_MILLISECONDS);
}

TABS.forEach((tab) => ($(`tab-${tab}`).onclick = () => action(() => visitTab(tab))()));
$("network").onchange = action(() => chooseNetwork(Number($("network").value)));
$("toast").onclick = () => toast([]);
setUpResults();
setUpTools();
setUpRuns();
showTab("start");
poll();
