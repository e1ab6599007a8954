// The Results tab's list: search, sort, filter, and rows drawn as they scroll into reach.
"use strict";

const PAGE_ROWS = 30;
const ORDERS = {
  rank: ["Best first", (a, b) => a.rank - b.rank],
  size: ["Largest first", (a, b) => b.members.length - a.members.length],
  density: ["Densest first", (a, b) => b.density - a.density],
  name: ["By name", (a, b) => !a.title - !b.title || a.title.localeCompare(b.title)],
};
const FILTERS = {
  all: ["All clusters", () => true],
  complex: ["Complexes", (cluster) => cluster.kind === "complex"],
  orthology: ["Orthology complexes", (cluster) => cluster.kind === "orthology"],
  units: ["Non-cohesive units", (cluster) => cluster.kind === "non-cohesive"],
  large: ["5 or more proteins", (cluster) => cluster.members.length >= 5],
  known: ["Known complexes", (cluster) => cluster.known],
  candidates: ["With new subunits", (cluster) => cluster.known && cluster.known.candidates.length],
  unknown: ["Not known", (cluster) => !cluster.known && state.run.hasKnown],
};
const list = { shown: [], ticked: new Set(), selection: null, wanted: null };

function setUpResults() {
  setOptions($("sort"), Object.entries(ORDERS).map(([key, order]) => [key, order[0]]));
  $("search").oninput = $("sort").onchange = $("kind").onchange = showList;
  $("list-pane").onscroll = drawRows;
  window.addEventListener("resize", drawRows);
  $("by-selection").onclick = action(async () => {
    const nodes = list.selection ? null : await request("GET", `/networks/${state.network}/selection`);
    list.selection = nodes && new Set(nodes);
    showList();
  });
}

async function openRun(name) {
  const path = (list.wanted = runPath(name));
  const run = await request("GET", path);
  if (path !== list.wanted || run.info.network !== state.network) return;
  run.clustersOf = new Map();
  run.clusters.forEach((cluster, rank) => {
    Object.assign(cluster, { rank, title: run.titles[cluster.name] });
    cluster.words = [cluster.name, ...cluster.labels].map((word) => word.toLowerCase());
    cluster.members.forEach((node) => {
      if (!run.clustersOf.has(node)) run.clustersOf.set(node, []);
      run.clustersOf.get(node).push(cluster);
    });
  });
  run.hasKnown = run.clusters.some((cluster) => cluster.known);
  showRun(run);
}

function showRun(run) {
  const same = Boolean(run && state.run && run.info.date === state.run.info.date);
  const reopened = same && detailed && run.clusters.find((cluster) => cluster.name === detailed.name);
  state.run = run;
  $("no-results").hidden = Boolean(run);
  $("list-pane").hidden = !run;
  showDetail(reopened || (run && window.innerWidth >= 860 && run.clusters[0]) || null);
  if (!run) return;
  if (!same) {
    Object.assign(list, { ticked: new Set(), selection: null });
    $("search").value = "";
    fill($("kind"));
  }
  fill($("headline"), `${run.info.name}: ${counted(run.clusters.length, "cluster")}`);
  fill($("about-run"), paragraphs([...run.changes, ...run.summary]));
  $("about").open = Boolean(run.changes.length || !run.clusters.length);
  const useful = Object.entries(FILTERS).filter(([key, filter]) => key === "all" || run.clusters.some(filter[1]));
  setOptions($("kind"), useful.map(([key, filter]) => [key, filter[0]]));
  showTools();
  showList();
}

// Whole names win, so that a search for RPL1 does not drown in RPL10 to RPL19.
function searched(clusters, text) {
  if (!text) return clusters;
  const names = [text, ...text.split(/[\s,;]+/)];
  const exact = clusters.filter((cluster) => cluster.words.some((word) => names.includes(word)));
  return exact.length ? exact : clusters.filter((cluster) =>
    cluster.title.toLowerCase().includes(text) || cluster.words.some((word) => word.includes(text)));
}

function showList() {
  const { clusters } = state.run;
  const order = ORDERS[$("sort").value][1];
  list.shown = searched(clusters, $("search").value.trim().toLowerCase())
    .filter(FILTERS[$("kind").value][1])
    .filter((cluster) => !list.selection || cluster.members.some((node) => list.selection.has(node)))
    .sort((a, b) => order(a, b) || a.rank - b.rank);
  $("by-selection").setAttribute("aria-pressed", Boolean(list.selection));
  const narrowed = list.shown.length < clusters.length;
  const text = $("search").value.trim().toLowerCase();
  const loner = text && state.run.unclustered.find((label) => label.toLowerCase() === text);
  fill($("count"),
    loner && `${loner} is in the network, but in no cluster. `,
    narrowed && `${list.shown.length} of ${counted(clusters.length, "cluster")}`,
    narrowed && list.selection && `, for ${counted(list.selection.size, "selected protein")}`);
  fill($("clusters"));
  drawRows();
}

function drawRows() {
  const pane = $("list-pane");
  const drawn = $("clusters").children.length;
  if (drawn && pane.scrollHeight - pane.scrollTop > pane.clientHeight + 800) return;
  list.shown.slice(drawn, drawn + PAGE_ROWS).forEach((cluster) => $("clusters").appendChild(clusterRow(cluster)));
}

function pictureOf(cluster, labels) {
  const { info } = state.run;
  const path = `${runPath(info.name, info.network)}/clusters/${encodeURIComponent(cluster.name)}/picture`;
  return address(path, { labels, stamp: info.date });
}

function kindBadge(cluster) {
  return h("span", { className: `badge ${cluster.kind}` }, cluster.kind);
}

function clusterRow(cluster) {
  const line = (className, ...content) => h("span", { className: `line ${className}` }, content);
  const open = action(() => openCluster(cluster));
  const row = h("div", { className: cluster === detailed ? "row open" : "row", tabIndex: 0, onclick: open },
    h("img", { src: pictureOf(cluster, false), alt: "" }),
    h("div", {},
      line("", h("b", { title: cluster.title }, `${cluster.name} ${cluster.title}`),
        (!cluster.title || cluster.kind !== "complex") && kindBadge(cluster)),
      line("hint", `${cluster.members.length} proteins · density ${cluster.density.toFixed(2)} · score ${cluster.score.toFixed(2)}`),
      line("hint", cluster.labels.slice(0, 14).join(", "))));
  row.dataset.cluster = cluster.name;
  row.setAttribute("role", "button");
  row.onkeydown = (event) => event.key === "Enter" && open();
  const tick = h("input", { type: "checkbox", checked: list.ticked.has(cluster.name), title: "Choose for groups or subnetworks" });
  tick.onchange = () => {
    list.ticked[tick.checked ? "add" : "delete"](cluster.name);
    showTicked();
  };
  return h("li", {}, row, tick);
}
