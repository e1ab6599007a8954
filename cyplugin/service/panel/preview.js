// What a run with the Start tab's settings would cluster.
"use strict";

const preview = { turn: 0, shown: null, selection: [], busy: Promise.resolve() };

function forgetPreview() {
  preview.shown = null;
  refreshPreview();
}

// Reading a large network is slow, so only the latest wish is served, and only when it shows.
async function refreshPreview(delay = 30) {
  const turn = ++preview.turn;
  if ($("start").hidden) return;
  await pause(delay);
  await preview.busy;
  if (turn === preview.turn) preview.busy = drawPreview(turn);
}

async function drawPreview(turn) {
  const show = (...content) => (fill($("preview"), content).hidden = !content.length);
  if (state.network === null && start.file.isEmpty()) return show();
  try {
    const scope = chosenScope();
    if (scope !== "whole") preview.selection = await selectedNodes();
    const body = await startRequest(start.fields.filter((field) => state.forms.previewed.includes(field.name)));
    const wish = JSON.stringify([body, scope, scope !== "whole" && preview.selection]);
    if (wish === preview.shown) return;
    show(state.network === null ? "Reading the file…" : "Reading the network…");
    preview.shown = null;
    const reply = await request("POST", "/previews", { body });
    if (turn !== preview.turn) return;
    show(previewContent(reply, scope));
    preview.shown = wish;
  } catch (error) {
    preview.shown = null;
    if (turn === preview.turn) show(h("p", { className: "bad verbatim" }, worded(error.message)));
  }
}

async function selectedNodes() {
  return (await request("GET", `/networks/${state.network}/selection`)).sort();
}

async function followSelection() {
  if ($("start").hidden || chosenScope() === "whole") return;
  if ((await selectedNodes()).join() !== preview.selection.join()) refreshPreview();
}

function previewContent({ input, summary, weight_range, weight_histogram }, scope) {
  const tallest = Math.max(...weight_histogram);
  const bars = weight_histogram.map((count) => h("div", { style: { height: `${(100 * count) / tallest}%` } }));
  const end = (value) => h("span", {}, Number(value.toPrecision(3)));
  return [
    h("p", {}, h("b", {}, `${counted(input.proteins, "protein")}, ${counted(input.edges, "interaction")}`)),
    scope === "grow" && h("p", {}, `Growing from ${counted(preview.selection.length, "selected protein")}.`),
    paragraphs(summary.slice(1)),
    weight_range ? [
      h("div", { className: "histogram" }, bars),
      h("div", { className: "hint ends" }, end(weight_range[0]), h("span", {}, input.weight_column), end(weight_range[1])),
    ] : hint("No confidences are used."),
  ];
}
