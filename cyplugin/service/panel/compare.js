// The Compare tab's first half: the clusters of two runs, matched. What changed comes first.
"use strict";

const comparison = { names: null, of: null };

function setUpCompare() {
  $("compare-runs").onclick = action(() => {
    Object.assign(comparison, { names: [$("compare-first").value, $("compare-second").value], of: null });
    return checkNetwork();
  });
  document.querySelectorAll("[data-half]").forEach((chooser) => (chooser.onclick = () => showHalf(chooser.dataset.half)));
  showHalf("two-runs");
}

function showHalf(name) {
  document.querySelectorAll("[data-half]").forEach((chooser) => {
    $(chooser.dataset.half).hidden = chooser.dataset.half !== name;
    chooser.setAttribute("aria-pressed", chooser.dataset.half === name);
  });
}

function offerRuns() {
  const names = wholeRuns().map((run) => [run.name, run.name]);
  $("run-pair").hidden = names.length < 2;
  $("too-few-runs").hidden = names.length >= 2;
  [$("compare-second"), $("compare-first")].forEach((select, age) => {
    setOptions(select, names);
    if (names[age]) select.value = comparison.names && names.some(([name]) => name === comparison.names[1 - age]) ? comparison.names[1 - age] : names[age][0];
  });
  if (state.stamp === null) forgetComparison();
}

function forgetComparison() {
  Object.assign(comparison, { names: null, of: null });
  fill($("comparison"));
}

// It stays for as long as both runs and their network do, and follows their changes.
async function refreshComparison(stamps) {
  const runs = (comparison.names || []).map((name) => wholeRuns().find((run) => run.name === name));
  if (!runs.length || !runs.every(Boolean)) return forgetComparison();
  const of = runs.map(({ name }) => stamps[name]).join();
  if (of === comparison.of || !runs.every(({ name }) => stamps[name])) return;
  fill($("comparison"), hint("Comparing…"));
  try {
    comparison.of = of;
    const matched = await request("GET", `${runPath(runs[0])}/comparison`, { query: { other: runs[1].name } });
    if (comparison.of === of) fill($("comparison"), comparisonContent(runs, matched));
  } catch (error) {
    fill($("comparison"), h("p", { className: "bad" }, worded(error.message)));
    comparison.of = null;
  }
}

function withNames(text, runs) {
  return text.replace(/(?:the )?(first|second)\b/g, (_, which) => runs[which === "first" ? 0 : 1].name);
}

function comparisonContent(runs, { rows, legend }) {
  const groups = Array.from(new Set(rows.map((row) => row.relation)), (relation) => ({
    words: withNames(relation, runs),
    found: rows.filter((row) => row.relation === relation),
  }));
  const listed = ({ words, found }) => h("details", { open: words !== "identical" },
    h("summary", {}, `${capitalised(words)} (${grouped(found.length)})`),
    firstFew(found, 5, (some) => some.map((row) => comparedEntry(runs, row)), 50));
  return [
    h("p", {}, groups.map(({ words, found }) => `${grouped(found.length)} ${words}`).join(" · ")),
    h("details", { className: "hint" }, h("summary", {}, "What these mean"), h("p", {}, legend)),
    groups.map(listed),
  ];
}

function comparedEntry(runs, row) {
  const chip = (run, name) => button(name, async (event) => {
    const origin = event.currentTarget;
    await visitRun(run);
    await openCluster(state.run.byName.get(name), origin);
  }, "chip");
  const side = (run, names) => names.map((name) => Object.assign(chip(run, name), { title: `In ${run.name}` }));
  const paired = row.first.length > 0 && row.second.length > 0;
  return h("div", { className: "entry" },
    h("p", {}, side(runs[0], row.first), paired && "→ ", side(runs[1], row.second), h("b", {}, row.title)),
    hint(withNames(row.explanation, runs)),
    named("In both", row.common, 10),
    named(paired ? `Only in ${runs[0].name}` : "Members", row.only_first, 10),
    named(paired ? `Only in ${runs[1].name}` : "Members", row.only_second, 10));
}
