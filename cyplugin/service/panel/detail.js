// One cluster in full.
"use strict";

let detailed = null;

async function openCluster(cluster) {
  showDetail(cluster);
  await request("POST", `${runPath(state.run.info.name)}/clusters/${encodeURIComponent(cluster.name)}/selection`);
}

function showDetail(cluster) {
  detailed = cluster;
  $("detail").hidden = !cluster;
  document.querySelectorAll(".row").forEach((row) => {
    row.classList.toggle("open", Boolean(cluster) && row.dataset.cluster === cluster.name);
  });
  if (!cluster) return;
  const figure = (value, name) => h("div", {}, h("b", {}, value), h("span", { className: "hint" }, name));
  const adds = (title, key) => h("button", { onclick: action(() => addToRun({ [key]: [cluster.name], show: true })) }, title);
  fill($("detail"),
    h("button", { className: "back", onclick: () => showDetail(null) }, "‹ All clusters"),
    h("h2", {}, colourDot(cluster), `${cluster.name} ${cluster.title}`, kindBadge(cluster)),
    h("div", { className: "halves" },
      h("div", {},
        h("img", { className: "picture", src: pictureOf(cluster, true), alt: `The proteins of ${cluster.name}` }),
        h("div", { className: "figures" },
          figure(cluster.members.length, "proteins"),
          figure(cluster.density.toFixed(2), "density"),
          figure(cluster.score.toFixed(2), "score")),
        h("div", { className: "buttons" },
          adds("Open as subnetwork", "subnetworks"),
          adds("Make a group", "groups"),
          state.run.with_counterparts.includes(cluster.name) && adds("Species side by side", "side_by_side")),
        originSection(cluster), knownSection(cluster), partnerSection(cluster), termSection(cluster)),
      h("div", {}, memberSection(cluster))));
  $("detail").scrollTop = 0;
}

function colourDot(cluster) {
  return styled(h("span", { className: "dot" }), { background: state.run.colours[cluster.name] });
}

function listed(heading, names) {
  return names.length > 0 && h("p", {}, h("b", {}, `${heading}: `), names.join(", "));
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
    h("p", {}, `${known.name}: ${known.shared} of its ${known.shared + known.missing.length} subunits, `,
      `overlap score ${known.overlap_score.toFixed(2)}.`),
    listed("Missing", known.missing),
    listed("Candidate new subunits", known.candidates),
  ];
}

function partnerSection({ partner_labels }) {
  return partner_labels.length > 0 && [h("h3", {}, "Binds"), h("p", {}, partner_labels.join(", "))];
}

function termSection({ terms }) {
  const tight = (text) => h("td", { className: "tight" }, text);
  const rows = terms.map((term) => [term.name, tight(`${term.hits} of ${term.size}`), tight(term.fdr.toExponential(1))]);
  return terms.length > 0 && [h("h3", {}, "Enriched functions"), table(["Term", "Proteins", "FDR"], rows)];
}

function memberSection(cluster) {
  const candidates = new Set(cluster.known ? cluster.known.candidates : []);
  const rows = cluster.members.map((node, place) => {
    const label = cluster.labels[place];
    const strength = cluster.strengths[place];
    const bar = h("div", { className: "bar" }, styled(h("div"), { width: `${100 * strength}%` }));
    const others = state.run.clustersOf.get(node).filter((other) => other !== cluster);
    return [
      h("td", { className: "protein" }, label, candidates.has(label) && h("span", { className: "badge new" }, "new?")),
      h("td", { className: "tight" }, bar, strength.toFixed(2)),
      others.map((other) => h("button",
        { className: "chip", title: other.title, onclick: action(() => openCluster(other)) },
        colourDot(other), other.name)),
    ];
  });
  return [h("h3", {}, "Members"), table(["Protein", "Strength", "Also in"], rows)];
}
