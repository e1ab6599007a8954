// The run in the Results tab: opening it, keeping it true, and what is said of it as a whole.
"use strict";

let runTurn = 0;

function setUpResults() {
  setUpList();
  $("results").onkeydown = onKey("escape", () => !isWide() && detailed && leaveDetail());
}

async function openRun(info) {
  const turn = ++runTurn;
  if (!state.run) fill($("no-results"), "Opening the run…");
  try {
    const run = await request("GET", runPath(info));
    if (turn === runTurn && run.info.network === state.network) showRun(indexed(run));
  } catch (error) {
    if (turn === runTurn) showRun(null, error.message);
    if (error.code !== "not_found") throw error;
  }
}

// After the network or its runs have changed.
async function refreshRun() {
  const open = state.run && wholeRuns().find((run) => run.name === state.run.info.name);
  const info = open || (!state.run && !watch.recalled && currentTab() === "results" && wholeRuns()[0]);
  if (info) await openRun(info);
  else if (state.run) showRun(null);
}

function indexed(run) {
  run.clustersOf = new Map();
  run.byName = new Map(run.clusters.map((cluster) => [cluster.name, cluster]));
  run.clusters.forEach((cluster, rank) => {
    const names = (nodes, labels) => [...labels, ...nodes.map((node) => run.identifiers[node] || "")].map((word) => word.toLowerCase());
    Object.assign(cluster, { rank, title: run.titles[cluster.name], values: run.values[rank], children: [] });
    cluster.words = [cluster.name.toLowerCase(), ...names(cluster.members, cluster.labels)];
    cluster.partnerWords = [...names(cluster.partners, cluster.partner_labels), ...cluster.baits.map(({ bait }) => bait.toLowerCase())];
    cluster.members.forEach((node) => {
      if (!run.clustersOf.has(node)) run.clustersOf.set(node, []);
      run.clustersOf.get(node).push(cluster);
    });
  });
  run.clusters.forEach((cluster) => run.byName.has(cluster.parent) && run.byName.get(cluster.parent).children.push(cluster));
  run.hasKnown = run.clusters.some((cluster) => cluster.known);
  run.hasParts = run.clusters.some((cluster) => cluster.relation === "part");
  return run;
}

function showRun(run, reason) {
  const same = Boolean(run && state.run && run.info.name === state.run.info.name && run.info.date === state.run.info.date);
  const reopened = same && detailed && run.byName.get(detailed.name);
  state.run = run;
  fill($("no-results"), reason || "No run is open. Start one, or reopen one under Runs.").hidden = Boolean(run);
  $("list-pane").hidden = !run;
  if (!same) showDrawer(null);
  if (run) {
    showAbout(run, same);
    showTools();
    showList(!same);
  }
  showDetail(reopened || (run && isWide() && run.clusters[0]) || null);
  remember();
}

function showAbout({ info, clusters, summary, changes }, same) {
  fill($("headline"), `${info.name}: ${counted(clusters.length, "cluster")}`);
  fill($("about-run"), paragraphs(summary.filter((line) => !changes.includes(line))));
  const leftOut = /^Chance: (.*? did not pass[^,;]*)/.exec(summary.find((line) => line.startsWith("Chance: ")));
  fill($("left-out"), leftOut && [`${leftOut[1]}. `, button("Run again with all", () => repeatRun(info, { max_q: 1 }), "link")]);
  fill($("changes"), paragraphs(changes)).hidden = !changes.length;
  if (!same) $("about").open = !clusters.length;
}

// A request about the open run names it as it was read, so that nothing acts on another in its place.
function asShown() {
  return { stamp: state.run.stamp };
}
