// The list of clusters: search, sort, filter and ticks, with rows drawn as they scroll into reach.
"use strict";

const PAGE_ROWS = 30;
const FILTERS = {
  all: ["All clusters", () => true],
  complex: ["Complexes", (cluster) => cluster.kind === "complex"],
  orthology: ["Orthology complexes", (cluster) => cluster.kind === "orthology"],
  units: ["Non-cohesive units", (cluster) => cluster.kind === "non-cohesive"],
  whole: ["Without parts", (cluster) => cluster.relation !== "part" && state.run.hasParts],
  large: ["5 or more proteins", (cluster) => cluster.members.length >= 5],
  known: ["Known complexes", (cluster) => cluster.known],
  candidates: ["With new subunits", (cluster) => cluster.known && cluster.known.candidates.length],
  unknown: ["Not known", (cluster) => !cluster.known && state.run.hasKnown],
  shifted: ["Shifted (FDR ≤ 0.05)", ({ measurement }) => measurement && measurement.fdr !== null && measurement.fdr <= 0.05],
  ticked: ["Ticked", (cluster) => list.ticked.has(cluster.name)],
};
const list = { shown: [], matching: new Set(), ticked: new Set(), unfolded: new Set(), selection: null, reversed: false };

function setUpList() {
  $("search").oninput = $("kind").onchange = () => showList();
  $("sort").onchange = () => {
    list.reversed = false;
    showList();
  };
  $("reverse").onclick = () => {
    list.reversed = !list.reversed;
    showList();
  };
  $("list-pane").onscroll = drawRows;
  window.addEventListener("resize", drawRows);
  $("by-selection").onclick = action(async () => {
    list.selection = list.selection ? null : new Set(await selectedNodes());
    showList();
  });
  $("clear-ticks").onclick = () => {
    list.ticked.clear();
    showList();
    focusView();
  };
}

function isFigure({ type }) {
  return ["integer", "number", "probability"].includes(type);
}

// Best first: small probabilities and large numbers. Clusters without the value always come last.
function chosenOrder() {
  const sign = list.reversed ? -1 : 1;
  const by = state.run.statistics.find(({ key }) => key === $("sort").value);
  if (!by) return (a, b) => sign * (a.rank - b.rank);
  return (a, b) => {
    const [first, second] = [a, b].map((cluster) => (cluster.values[by.key] === "" ? null : cluster.values[by.key]));
    if (first === null || second === null) return (first === null) - (second === null) || a.rank - b.rank;
    const order = by.type === "text" ? first.localeCompare(second) : by.type === "probability" ? first - second : second - first;
    return sign * order || a.rank - b.rank;
  };
}

// Whole names win, so that a search for RPL1 does not drown in RPL10 to RPL19.
function searched(clusters, text) {
  if (!text) return clusters;
  const names = [text, ...text.split(/[\s,;]+/)].filter(Boolean);
  const words = (cluster) => [...cluster.words, ...cluster.partnerWords];
  const titled = (cluster) => cluster.title.toLowerCase().includes(text);
  const exact = clusters.filter((cluster) => words(cluster).some((word) => names.includes(word)));
  const inTitle = (cluster) => ` ${cluster.title.toLowerCase()} `.includes(` ${text} `);
  if (exact.length) return clusters.filter((cluster) => exact.includes(cluster) || inTitle(cluster));
  return clusters.filter((cluster) => titled(cluster) || words(cluster).some((word) => word.includes(text)));
}

function offerChoices() {
  const { clusters, statistics } = state.run;
  const sortable = statistics.filter((each) => isFigure(each) || (each.key === "name" && clusters.some(({ title }) => title)));
  setOptions($("sort"), [["rank", "Best first"], ...sortable.map(({ key, label }) => [key, `By ${key === "size" ? key : inSentence(label)}`])]);
  const useful = Object.entries(FILTERS).filter(([key, filter]) => key === "all" || clusters.some(filter[1]));
  setOptions($("kind"), useful.map(([key, filter]) => [key, filter[0]]));
}

function showList(afresh = false) {
  const { clusters, byName } = state.run;
  if (afresh) {
    Object.assign(list, { ticked: new Set(), unfolded: new Set(), selection: null, reversed: false });
    $("search").value = "";
    $("kind").value = "all";
    $("list-pane").scrollTop = 0;
  }
  list.ticked.forEach((name) => byName.has(name) || list.ticked.delete(name));
  offerChoices();
  const text = $("search").value.trim().toLowerCase();
  const matching = new Set(searched(clusters, text)
    .filter(FILTERS[$("kind").value][1])
    .filter((cluster) => !list.selection || cluster.members.some((node) => list.selection.has(node))));
  // A variant folds under its parent, if that matches too. The entry stands where its best would.
  const entry = (cluster) => (cluster.relation === "variant" && matching.has(byName.get(cluster.parent)) ? byName.get(cluster.parent) : cluster);
  list.shown = Array.from(new Set(Array.from(matching).sort(chosenOrder()).map(entry)));
  list.matching = matching;
  $("by-selection").setAttribute("aria-pressed", Boolean(list.selection));
  $("reverse").setAttribute("aria-pressed", list.reversed);
  showCount(text);
  showTicked();
  const [drawn, scrolled] = [afresh ? 0 : $("clusters").children.length, $("list-pane").scrollTop];
  fill($("clusters"), list.shown.slice(0, scrolled ? Math.max(drawn, PAGE_ROWS) : PAGE_ROWS).map(clusterEntry));
  $("list-pane").scrollTop = scrolled;
}

function showCount(text) {
  const { clusters, unclustered } = state.run;
  const loner = text && unclustered.find((label) => label.toLowerCase() === text);
  const folded = list.matching.size - list.shown.length;
  const sentences = [
    loner && `${loner} is in the network, but in no cluster.`,
    list.matching.size < clusters.length && `${grouped(list.matching.size)} of the run’s ${counted(clusters.length, "cluster")} ${
      list.matching.size === 1 ? "matches" : "match"}${list.selection ? ` the ${counted(list.selection.size, "selected protein")}` : ""}.`,
    folded > 0 && `${counted(folded, "variant is", "variants are")} folded under ${folded === 1 ? "its parent" : "their parents"}.`,
  ];
  fill($("count"), sentences.filter(Boolean).join(" "));
}

function drawRows() {
  const pane = $("list-pane");
  if (!state.run || !isShown(pane) || pane.scrollHeight - pane.scrollTop > pane.clientHeight + 800) return;
  const drawn = $("clusters").children.length;
  list.shown.slice(drawn, drawn + PAGE_ROWS).forEach((cluster) => $("clusters").appendChild(clusterEntry(cluster)));
}

function pictureOf(cluster, query) {
  const path = `${runPath(state.run.info)}/clusters/${encodeURIComponent(cluster.name)}/picture`;
  return address(path, Object.assign(asShown(), query));
}

function kindBadge({ kind, relation, parent }) {
  return [kind !== "complex" && badge(kind === "non-cohesive" ? "unit" : kind, kind), relation && badge(`${relation} of ${parent}`)];
}

// A cluster's row, with its variants and parts on request.
function clusterEntry(cluster) {
  const count = (relation) => cluster.children.filter((child) => child.relation === relation).length;
  const offered = [count("part") && counted(count("part"), "part"), count("variant") && counted(count("variant"), "variant")];
  const inner = h("ol", { className: "clusters nested" });
  const show = () => {
    const open = list.unfolded.has(cluster.name);
    fold.setAttribute("aria-expanded", open);
    fill(inner, open && cluster.children.map(clusterEntry));
  };
  const fold = button(offered.filter(Boolean).join(", "), () => {
    if (!list.unfolded.delete(cluster.name)) list.unfolded.add(cluster.name);
    show();
  }, "link fold");
  show();
  return h("li", {}, clusterRow(cluster), tickBox(cluster), cluster.children.length > 0 && [fold, inner]);
}

function clusterRow(cluster) {
  const line = (className, ...content) => h("span", { className: `line ${className}` }, content);
  const open = action(() => openCluster(cluster));
  const text = $("search").value.trim().toLowerCase();
  const partner = text && !cluster.words.includes(text) && cluster.partner_labels.find((label) => label.toLowerCase() === text);
  const baits = cluster.baits.slice(0, 4).map(({ bait }) => bait).join(", ");
  return h("div", {
    className: cluster === detailed ? "row open" : "row", tabIndex: 0, role: "button", "data-cluster": cluster.name,
    onclick: open, onkeydown: onKey("enter", open),
  },
  h("img", { src: pictureOf(cluster), alt: "" }),
  h("div", {},
    line("", h("b", { title: cluster.title }, `${cluster.name} ${cluster.title}`), kindBadge(cluster)),
    line("hint", rowFigures(cluster).join(" · ")),
    line("hint", partner && h("b", {}, `Binds ${partner}: `), baits && h("b", {}, `Bait ${baits}: `), cluster.labels.slice(0, 14).join(", "))));
}

// A row has room for three figures: the size, what the list is sorted by, and the latest declared.
function rowFigures(cluster) {
  const filled = state.run.statistics.filter((each) => isFigure(each) && each.key !== "size" && cluster.values[each.key] !== null);
  const sorted = filled.filter(({ key }) => key === $("sort").value);
  const shown = [...sorted, ...filled.filter((each) => each.brief && !sorted.includes(each)).slice(sorted.length - 2)];
  const short = (label) => inSentence(label).replace(/-value$/, "");
  return [counted(cluster.members.length, "protein"), ...shown.map(({ key, label, type }) => `${short(label)} ${formatted(cluster.values[key], type)}`)];
}

function tickBox(cluster) {
  const tick = h("input", { type: "checkbox", checked: list.ticked.has(cluster.name), "aria-label": `Tick ${cluster.name}`, "data-tick": cluster.name });
  tick.onchange = () => setTick(cluster.name, tick.checked);
  return tick;
}

function setTick(name, on) {
  list.ticked[on ? "add" : "delete"](name);
  document.querySelectorAll("[data-tick]").forEach((tick) => (tick.checked = list.ticked.has(tick.dataset.tick)));
  offerChoices();
  showTicked();
}

function showTicked() {
  $("tick-bar").hidden = !list.ticked.size;
  fill($("ticked"), `${grouped(list.ticked.size)} ticked`);
  showChoice();
}
