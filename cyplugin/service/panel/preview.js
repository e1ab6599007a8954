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
  if (turn === preview.turn) preview.busy = drawPreview();
}

async function drawPreview() {
  const { network, stamp } = state;
  const show = (...content) => {
    if (network === state.network) showPreview(content);
  };
  if (state.network === null && start.file.isEmpty()) return show();
  try {
    const scope = chosenScope();
    if (scope !== "whole") preview.selection = await selectedNodes();
    const body = await startRequest(start.fields.filter((field) => state.forms.previewed.includes(field.name)), true);
    const wish = JSON.stringify([body, scope, scope !== "whole" && preview.selection]);
    if (wish === preview.shown) return;
    showReading();
    preview.shown = null;
    const reply = await request("POST", "/previews", { body });
    show(previewContent(reply, scope));
    preview.shown = stamp === state.stamp ? wish : null;
  } catch (error) {
    preview.shown = null;
    state.uploads = new WeakMap(); // the service may have lost them
    show(h("p", { className: "bad verbatim" }, worded(error.message)));
  }
}

// The form below must not jump under the user's hand, so the box keeps its height meanwhile.
function showReading() {
  const height = $("preview").offsetHeight;
  showPreview([state.network === null ? "Reading the file…" : "Reading the network…"], `${height || 88}px`);
}

function showPreview(content, height = "") {
  const [before, scrolled] = [$("preview").offsetHeight, $("start").scrollTop];
  fill($("preview"), content).hidden = !content.length;
  $("preview").style.height = height;
  if (scrolled) $("start").scrollTop = scrolled + $("preview").offsetHeight - before;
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
