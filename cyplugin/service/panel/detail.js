// One cluster in full.
"use strict";

const FIRST_MEMBERS = 10;
// Statistics that have a place of their own below. Any other is listed as it is declared.
const PLACED = ["cluster", "kind", "name", "members", "member_support", "parent", "relation", "binds", "baits",
  "known_complex", "overlap_score", "missing", "candidates", "term", "fdr", "source_species", "source_cluster", "predicted_edges", "sparse"];
const PICTURE_KEY = "In the picture, a ring marks a protein that is in other clusters too, a dashed rim a doubtful member, "
  + "a diamond a bait, and a broken line an interaction that is not in your data.";
let detailed = null;
let cameFrom = null; // the button in the Compare tab that led here

async function openCluster(cluster, from = null) {
  cameFrom = from;
  showDetail(cluster);
  if (!isWide() || !$("list-pane").contains(document.activeElement)) $("detail").focus();
  await request("POST", `${runPath(state.run.info)}/clusters/${encodeURIComponent(cluster.name)}/selection`, { query: asShown() });
}

function leaveDetail() {
  const [name, origin] = [detailed.name, cameFrom];
  cameFrom = null;
  if (!isWide()) showDetail(null);
  if (origin) showTab("compare");
  (origin || Array.from(document.querySelectorAll(".row")).find((row) => row.dataset.cluster === name) || $("list-pane")).focus();
}

function showDetail(cluster) {
  const scrolled = cluster && detailed && cluster.name === detailed.name ? $("detail").scrollTop : 0;
  const hadFocus = $("detail").contains(document.activeElement);
  detailed = cluster;
  $("detail").hidden = !cluster;
  $("results").classList.toggle("detailed", Boolean(cluster));
  document.querySelectorAll(".row").forEach((row) => row.classList.toggle("open", Boolean(cluster) && row.dataset.cluster === cluster.name));
  fill($("detail"), cluster && detailContent(cluster)).scrollTop = scrolled;
  if (hadFocus) focusView();
}

function detailContent(cluster) {
  const adds = (title, key) => button(title, () => addToRun({ [key]: [cluster.name], show: true }));
  return [
    h("div", { className: "ends" },
      cameFrom ? button("‹ The comparison", leaveDetail) : button("‹ All clusters", leaveDetail, "back"),
      h("label", { className: "tick" }, tickBox(cluster), " Tick")),
    h("h2", {}, colourDot(cluster), `${cluster.name} ${cluster.title}`, kindBadge(cluster)),
    h("div", { className: "halves" },
      h("div", {},
        viewer(pictureOf(cluster, { labels: true, color_by: $("color-by").value || null }), `The proteins of ${cluster.name}`),
        $("color-by").value && hint(`Filled by ${$("color-by").value}, on the map’s scale; grey is not measured.`),
        unitSection(cluster), figureSection(cluster),
        h("div", { className: "buttons" },
          adds("Open as subnetwork", "subnetworks"),
          adds("Make a group", "groups"),
          state.run.with_counterparts.includes(cluster.name) && adds("Species side by side", "side_by_side"))),
      h("div", {},
        baitSection(cluster), familySection(cluster), originSection(cluster), knownSection(cluster),
        memberSection(cluster), termSection(cluster))),
  ];
}

function colourDot(cluster) {
  return h("span", { className: "dot", style: { background: state.run.colours[cluster.name] } });
}

function clusterChip(cluster, text = cluster.name) {
  return Object.assign(button([colourDot(cluster), text], () => openCluster(cluster, cameFrom), "chip"), { title: cluster.title });
}

function tight(...content) {
  return h("td", { className: "tight" }, content);
}

function meter(share) {
  return tight(h("div", { className: "bar" }, h("div", { style: { width: `${100 * share}%` } })), share.toFixed(2));
}

function figureSection({ values }) {
  const shown = state.run.statistics.filter(({ key }) => !PLACED.includes(key) && values[key] !== null);
  const figure = ({ key, label, type, description }) => h("div", { title: description }, h("b", {}, formatted(values[key], type)), hint(label));
  const explained = ({ label, description }) => h("p", {}, h("b", {}, `${label}: `), description);
  return [
    h("div", { className: "figures" }, shown.filter(isFigure).map(figure)),
    shown.filter((each) => !isFigure(each)).map(({ key, label, type }) => named(label, [formatted(values[key], type)])),
    h("details", { className: "hint" }, h("summary", {}, "What these mean"), shown.map(explained), h("p", {}, PICTURE_KEY)),
  ];
}

function unitSection(cluster) {
  if (cluster.kind !== "non-cohesive") return null;
  const size = cluster.members.length;
  const counts = state.run.binding[cluster.name] || [];
  const rows = cluster.partner_labels.map((label, place) => [label, `${counts[place]} of its ${size} members`]);
  return [
    h("p", {}, "A non-cohesive unit: its members seldom bind each other, but bind the same partners, as the substrates of one kinase do. ",
      rows.length > 0 && "The grey proteins are those partners, and are not members."),
    rows.length > 0 && firstFew(rows, 5, (some) => table(["Partner", "Bound by"], some)),
  ];
}

function baitSection({ baits, members }) {
  const rows = baits.map(({ bait, caught }) => [bait, `${caught} of its ${members.length} members`]);
  return rows.length > 0 && [h("h3", {}, "Caught by"), firstFew(rows, 4, (some) => table(["Bait", "Pulled down"], some))];
}

function familySection({ parent, relation, children }) {
  const whole = state.run.byName.get(parent);
  const chip = (other) => clusterChip(other, `${other.name} ${other.title} (${other.members.length})`);
  const group = (heading, kind) => {
    const found = children.filter((child) => child.relation === kind);
    return found.length > 0 && [h("h3", {}, heading), firstFew(found, 6, (some) => some.map(chip))];
  };
  return [whole && [h("h3", {}, `A ${relation} of`), chip(whole)], group("Its parts", "part"), group("Variants, with much the same members", "variant")];
}

function originSection({ origin }) {
  return origin && [
    h("h3", {}, "From orthology"),
    h("p", {}, `The counterpart of ${origin.cluster} in ${origin.species}, with `,
      `${counted(origin.predicted_edges.length, "predicted edge")} (dashed). `,
      origin.sparse && "It is too sparse here for this network alone to reveal it."),
  ];
}

function knownSection({ known }) {
  return known && [
    h("h3", {}, "Known complex"),
    h("p", {}, `${known.name}: this cluster has ${known.shared} of its ${known.shared + known.missing.length} known subunits `,
      `(overlap score ${known.overlap_score.toFixed(2)}).`),
    named("Missing", known.missing, 12),
    named("Candidate new subunits", known.candidates, 12),
  ];
}

function termSection({ terms }) {
  const rows = terms.map((term) => [term.name, tight(`${term.hits} of ${grouped(term.size)}`), tight(formatted(term.fdr, "probability"))]);
  return rows.length > 0 && [
    h("h3", {}, "Enriched functions"),
    firstFew(rows, 3, (some) => table(["Term", "Here", "FDR"], some)),
    hint("Here: how many of all the proteins with that term are in this cluster."),
  ];
}

function memberSection(cluster) {
  const candidates = new Set(cluster.known ? cluster.known.candidates : []);
  const resampled = cluster.member_support.length > 0;
  const related = (other) => other === cluster || other.name === cluster.parent || other.parent === cluster.name;
  const row = (place) => {
    const label = cluster.labels[place];
    const others = state.run.clustersOf.get(cluster.members[place]).filter((other) => !related(other));
    return [
      h("td", { className: "protein" }, label, candidates.has(label) && badge("new?", "new")),
      meter(resampled ? cluster.member_support[place] : cluster.strengths[place]),
      [others.slice(0, 2).map((other) => clusterChip(other)),
        others.length > 2 && button(`+${others.length - 2}`, () => searchFor(label), "link")],
    ];
  };
  const draw = (places) => [
    table(["Protein", resampled ? "Support" : "Strength", "Also in"], places.map(row)),
    places.length < cluster.labels.length && h("p", { className: "hint" }, `And ${cluster.labels.slice(places.length).join(", ")}.`),
  ];
  return [
    h("h3", {}, `Members (${cluster.members.length}), strongest first`),
    hint(resampled ? "Support: how often a protein stays in when some interactions are left out." : "Strength: how firmly a protein is tied to the others."),
    named("Doubtful (support below 0.5)", cluster.labels.filter((_, place) => cluster.member_support[place] < 0.5), 12),
    firstFew(cluster.members.map((_, place) => place), FIRST_MEMBERS, draw),
  ];
}

function searchFor(label) {
  $("search").value = label;
  if (!isWide()) showDetail(null);
  showList();
  $("search").focus();
}
