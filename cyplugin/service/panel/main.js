// The tabs, where the keyboard is, and starting up.
"use strict";

const TABS = ["start", "results", "compare", "runs"];

function currentTab() {
  return TABS.find((tab) => !$(tab).hidden);
}

function showTab(name) {
  const lostFocus = !$("tabs").contains(document.activeElement) && !$(name).contains(document.activeElement);
  TABS.forEach((tab) => {
    $(tab).hidden = tab !== name;
    $(`tab-${tab}`).setAttribute("aria-selected", tab === name);
    $(`tab-${tab}`).tabIndex = tab === name ? 0 : -1;
  });
  if (lostFocus) focusView();
  if (name === "start") refreshPreview();
  if (name === "results") drawRows();
  adaptViewers();
  remember();
}

function focusView() {
  const page = $(currentTab());
  (Array.from(page.querySelectorAll(".pane")).filter(isShown).pop() || page).focus();
}

async function visitTab(name) {
  showTab(name);
  if (name === "results" && !state.run && wholeRuns().length) await openRun(wholeRuns()[0]);
}

async function visitRun(run) {
  await chooseNetwork(run.network);
  await openRun(run);
  showTab("results");
}

function setUpTabs() {
  TABS.forEach((tab, place) => {
    $(`tab-${tab}`).onclick = () => action(() => visitTab(tab))();
    $(`tab-${tab}`).onkeydown = (event) => {
      const step = { [KEYS.left]: TABS.length - 1, [KEYS.right]: 1 }[event.keyCode];
      if (!step) return;
      const next = $(`tab-${TABS[(place + step) % TABS.length]}`);
      next.focus();
      next.click();
    };
  });
}

// Once the service has said what its forms are.
function setUp() {
  setUpTabs();
  setUpStart();
  setUpResults();
  setUpTools();
  setUpCompare();
  setUpConditions();
  setUpRuns();
  $("network").onchange = action(() => chooseNetwork(Number($("network").value) || null, true));
}

poll();
