// The Compare tab's second half: the complexes that differ between two conditions.
"use strict";

const conditions = {};

function setUpConditions() {
  const networks = buildForm(state.forms.forms.conditions.fields);
  const { sections, fields } = buildSections(state.forms.conditions, { columns: null }); // not the chosen network's
  const method = buildMethodForm("conditions-method");
  fill($("conditions-form"), networks.element, section("Options", method.element, sections.map((each) => each.element)));
  $("diff").onclick = action(async () => {
    const body = Object.assign(await readFields([...networks.fields, ...fields]), await method.read());
    if (body.parameters.support === "auto") delete body.parameters.support; // no view here shows it
    if (!body.first || !body.second) throw new Error("Choose a network or a file for each condition.");
    await startJob("POST", "/differences", { body }, differenceFound);
  });
}

async function differenceFound(job, waiting) {
  const path = `/differences/${job.id}`;
  fill($("difference"), differenceContent(path, await request("GET", path)));
  const look = () => {
    showTab("compare");
    showHalf("two-conditions");
    $("difference").focus();
    $("difference").scrollIntoView();
  };
  if (waiting) look();
  else toast(["The two conditions are compared."], { offer: { title: "Show the changes", take: look } });
}

function differenceContent(path, { summary, complexes, meanings }) {
  const groups = Object.entries(meanings).map(([change, meaning]) => {
    const found = complexes.filter((complex) => complex.change === change);
    const entries = firstFew(found, 10, (some) => some.map((complex) => changeEntry(path, complex)), 50);
    const title = `${capitalised(change)} (${grouped(found.length)})`;
    return found.length > 0 && h("details", { open: !["same", "not measured"].includes(change) }, h("summary", {}, title), hint(meaning), entries);
  });
  const count = (change) => complexes.filter((complex) => complex.change === change).length;
  const tally = Object.keys(meanings).filter(count).map((change) => `${grouped(count(change))} ${change}`);
  const formats = state.forms.formats.filter(({ name }) => state.forms.difference_formats.includes(name));
  return [
    h("details", {}, h("summary", {}, tally.join(" · ") || "No complexes"), paragraphs(summary)),
    h("div", { className: "buttons" },
      button("Show in Cytoscape", () => startJob("POST", `${path}/network`, {}), "primary"),
      formats.map(({ name, title }) => button(title, () => exportFile(`${path}/export`, { format: name })))),
    groups,
  ];
}

function changeEntry(path, complex) {
  const picture = h("div");
  const look = button("Picture", () => {
    const opening = !picture.firstChild;
    const source = address(`${path}/clusters/${encodeURIComponent(complex.cluster)}/picture`);
    const save = ["svg", "pdf", "png"].map((format) => button(`Save ${format.toUpperCase()}`, () => exportFile(`${path}/export`, { format, clusters: [complex.cluster] }), "chip"));
    fill(picture, opening && [viewer(source, `${complex.cluster} in both conditions`), save]);
    look.setAttribute("aria-expanded", opening);
  }, "link fold");
  return h("div", { className: "entry" },
    h("p", {}, h("b", {}, `${complex.cluster} ${complex.name}`), complex.q_value !== null && badge(`q ${formatted(complex.q_value, "probability")}`)),
    hint(`${counted(complex.members.length, "protein")}; ${counted(complex.first_edges, "interaction")} in the first, ${grouped(complex.second_edges)} in the second.`),
    named("Members", complex.members, 10),
    complex.change === "rewired" && [named("Gained", complex.gained, 10), named("Lost", complex.lost, 10)],
    named("Never seen in one condition", complex.unseen, 10),
    look, picture);
}
