// Keeping up with Cytoscape, which people and scripts change behind the panel's back.
"use strict";

const POLL_MILLISECONDS = 1500;
const BESIDE_A_JOB = 20000; // a job may hold Cytoscape, and catches up as it ends
const watch = { wantsFile: false, connected: false, missed: false, checking: Promise.resolve(), dueAt: 0, recalled: null };

// What a reload comes back to.
function remember() {
  const network = state.networks.find((each) => each.suid === state.network);
  if (network && !watch.recalled) {
    sessionStorage.setItem("view", JSON.stringify({ network, tab: currentTab(), run: state.run && state.run.info.name }));
  }
}

async function chooseNetwork(suid, byUser = false) {
  watch.wantsFile = byUser && suid === null;
  if (suid !== state.network) {
    Object.assign(state, { network: suid, columns: null, runs: [], stamp: null });
    showRun(null);
    showRuns();
    refreshForms();
    showStart();
  }
  $("network").value = suid || FROM_FILE;
  if (watch.wantsFile) showTab("start");
  await checkNetwork();
  if (byUser) await visitTab(currentTab());
  showElsewhere();
  remember();
}

async function checkNetworks() {
  const earlier = state.networks.find((network) => network.suid === state.network) || (watch.recalled || {}).network;
  const networks = (state.networks = await request("GET", "/networks"));
  setOptions($("network"), [...networkOptions(networks), [FROM_FILE, "From a file: a network, pull-downs or a hit list…"]]);
  refreshForms();
  if (watch.wantsFile || networks.some((network) => network.suid === state.network)) return;
  // Reopening a session changes every SUID.
  const namesakes = networks.filter((network) => earlier && network.name === earlier.name);
  const next = namesakes.find((network) => network.suid === earlier.suid)
    || namesakes[0] || networks.find((network) => network.current) || networks[0];
  await chooseNetwork(next ? next.suid : null);
}

// One check at a time, so that a late answer cannot undo a newer one.
function checkNetwork() {
  const check = watch.checking.then(readNetwork);
  watch.checking = check.catch(() => null);
  return check;
}

async function readNetwork() {
  const [suid, began] = [state.network, Date.now()];
  if (suid === null) return;
  const watched = [...(state.run ? [state.run.info.name] : []), ...(comparison.names || [])];
  const now = await request("GET", `/networks/${suid}/state`, { query: { runs: watched.join() } });
  watch.dueAt = Date.now() + 8 * (Date.now() - began); // so that watching a large network costs little
  if (suid !== state.network) return;
  const edited = now.stamp !== state.stamp;
  const runsChanged = state.stamp === null || JSON.stringify(now.runs.slice().reverse()) !== JSON.stringify(state.runs);
  Object.assign(state, { stamp: now.stamp, columns: now.columns, runs: now.runs.reverse() });
  refreshForms();
  if (edited) forgetPreview();
  if (runsChanged) showRuns();
  if (runsChanged || (edited && !state.run) || (state.run && now.run_stamps[state.run.info.name] !== state.run.stamp)) await refreshRun();
  await refreshComparison(now.run_stamps);
}

async function catchUp() {
  const suid = state.network;
  await checkNetworks();
  if (suid === state.network) await checkNetwork();
  showElsewhere();
}

// The panel stays put when Cytoscape switches, since opening a subnetwork switches it too.
function showElsewhere() {
  const ours = (name) => state.runs.some((run) => name.startsWith(`${run.name} `) && name.includes(`(${run.network_name.slice(0, 20)}`));
  const current = state.networks.find((network) => network.current);
  const away = watch.connected && state.network !== null && current && current.suid !== state.network;
  $("elsewhere").hidden = !away || ours(current.name);
  if ($("elsewhere").hidden) return;
  fill($("elsewhere").firstChild, `Cytoscape is showing ${current.name}.`);
  $("elsewhere").lastChild.onclick = action(() => chooseNetwork(current.suid, true));
}

async function begin() {
  const [forms, references] = await Promise.all([request("GET", "/forms"), request("GET", "/references")]);
  Object.assign(state, { forms, references });
  watch.recalled = JSON.parse(sessionStorage.getItem("view")) || {};
  setUp();
  showStart();
  showTab("start");
}

async function comeBack() {
  const { tab, run } = watch.recalled;
  watch.recalled = null;
  if (gestures) return;
  const stored = wholeRuns().find((each) => each.name === run);
  if (stored) await openRun(stored);
  await visitTab(tab || "start");
}

async function keepUp() {
  if (!watch.connected || watch.missed) { // what was said or shown while Cytoscape was away no longer holds
    Object.assign(watch, { connected: true, missed: false });
    watch.dueAt = 0;
    state.uploads = new WeakMap();
    forgetPreview();
    if (!state.run) showRun(null);
    if (state.stamp !== null) state.stamp = "";
  }
  if (dismiss((message) => message.unreachable)) toast(["Cytoscape answers again. The last step did not finish; try it once more."]);
  await checkNetworks();
  if (Date.now() >= watch.dueAt + (followed.size ? BESIDE_A_JOB : 0)) await checkNetwork();
  if (watch.recalled) await comeBack();
  if (state.network !== null && !followed.size) await followSelection();
}

async function poll() {
  let connection = { connected: false };
  let notice = "";
  try {
    if (!state.forms) await begin();
    await followOtherJobs();
    connection = (await request("GET", "/health")).cytoscape;
    if (connection.connected) await keepUp();
    else if (!connection.busy || !followed.size) notice = connection.message;
  } catch (error) {
    notice = error.message;
  }
  watch.connected = connection.connected || Boolean(connection.busy);
  const status = connection.connected ? `Cytoscape ${connection.version}` : connection.busy ? "Cytoscape is busy" : "Not connected";
  Object.assign($("connection"), { title: status, className: connection.connected ? "connection up" : "connection" });
  fill($("connection").firstChild, status);
  showElsewhere();
  if ($("notice").textContent !== notice) fill($("notice"), notice).hidden = !notice;
  setTimeout(poll, POLL_MILLISECONDS);
}
