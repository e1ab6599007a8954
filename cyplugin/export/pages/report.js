"use strict";
// Searches, folds and sorts. Without it, the page shows every row and card.
const table = document.querySelector("table");
const search = document.getElementById("search");
const families = [...table.tBodies];
const unfolded = new Set();
const clusters = families.flatMap((family) => [...family.rows]).map((row) => {
  const card = document.getElementById("card-" + row.dataset.name);
  const texts = [...card.querySelectorAll("h3, .list:not(.missing) dd")].map((part) => part.textContent);
  return { row, card, text: texts.join(" ").toLowerCase() };
});

function refresh() {
  const words = search.value.toLowerCase().split(/[\s,]+/).filter(Boolean);
  let found = 0;
  for (const { row, card, text } of clusters) {
    const folded = row.dataset.under && !unfolded.has(row.dataset.under);
    const shown = words.length ? words.every((word) => text.includes(word)) : !folded;
    row.hidden = card.hidden = !shown;
    found += shown;
  }
  for (const family of families) family.hidden = [...family.rows].every((row) => row.hidden);
  const rest = words.length || found === clusters.length ? "" : "; the rest are folded variants";
  document.getElementById("count").textContent = `${found} of ${clusters.length} clusters${rest}`;
}

function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const each of heading.parentNode.cells) each.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const column = heading.cellIndex;
  const keyed = families.map((family, rank) => {
    const cell = (family.querySelector("tr:not([hidden])") || family.rows[0]).cells[column];
    const number = cell.dataset.value;
    const key = number ? Number(number) : cell.textContent.toLowerCase();
    return { family, key: column ? key : rank };
  });
  // Blank cells go last either way.
  keyed.sort((a, b) => (a.key === "") - (b.key === "") || sign * ((a.key > b.key) - (a.key < b.key)));
  for (const { family } of keyed) table.appendChild(family);
}

table.addEventListener("click", ({ target }) => {
  if (target.matches("th button")) sortBy(target.parentNode);
  if (target.matches(".fold")) {
    const name = target.closest("tr").dataset.name;
    if (!unfolded.delete(name)) unfolded.add(name);
    target.setAttribute("aria-expanded", unfolded.has(name));
    refresh();
  }
});
search.addEventListener("input", refresh);
refresh();
