// Long work: each job has a row with its progress and its own Cancel, until it ends.
"use strict";

const followed = new Set();
let gestures = 0; // counts what the user does, so that a finished job can tell whether they moved on

["mousedown", "keydown", "input", "change"].forEach((type) => {
  document.addEventListener(type, (event) => (gestures += !$("jobs").contains(event.target)), true);
});

// Sends a request as a job. `finish(job, waiting)` gets it once done; `waiting` if the user still is.
async function startJob(method, path, options, finish = (job) => toast(job.summary)) {
  const job = await request(method, path, Object.assign({ asJob: true }, options));
  dismiss();
  action(() => follow(job, finish))();
}

async function follow(job, finish) {
  const before = gestures;
  let cancelled = null;
  const [message, bar] = [hint(), h("div")];
  const row = h("div", { className: "job" },
    h("div", {}, h("b", {}, job.title), message, h("div", { className: "bar" }, bar)),
    button("Cancel", () => (cancelled = request("DELETE", `/jobs/${job.id}`))));
  $("jobs").appendChild(row);
  followed.add(job.id);
  try {
    for (let wait = 40; job.status === "queued" || job.status === "running"; wait = Math.min(1.5 * wait, 300)) {
      fill(message, job.message);
      bar.style.width = `${100 * job.progress}%`;
      await pause(wait);
      job = await request("GET", `/jobs/${job.id}`);
    }
    if (job.status === "cancelled") toast([`${job.title}: cancelled.`]);
    if (job.status === "failed") complain(job);
    const caughtUp = catchUp().catch(() => null); // whatever the ending, Cytoscape may have changed
    if (job.status !== "done") return;
    fill(message, "Reading the result");
    row.lastChild.hidden = true;
    await caughtUp;
    if (cancelled) toast([`${job.title}: it was too late to cancel.`, ...job.summary.slice(-2)], { bad: true });
    await finish(job, gestures === before && !cancelled);
  } finally {
    const hadFocus = row.contains(document.activeElement) || document.activeElement === document.body;
    followed.delete(job.id);
    row.remove();
    if (hadFocus) focusView();
  }
}

// The ending of a job that stores a run: go to it, or offer to if the user is busy elsewhere.
async function runStored(job, waiting) {
  if (!waiting) {
    const news = `The run '${job.run.name}' is ready, with ${counted(job.run.clusters, "cluster")}.`;
    return toast([news], { offer: { title: "Open it", take: () => visitRun(job.run) } });
  }
  await visitRun(job.run);
  const known = new Set(state.run ? state.run.summary : []);
  toast(job.summary.filter((line) => !known.has(line)));
}

// Jobs that were started before a reload, in another window or by a script.
async function followOtherJobs() {
  const unfinished = (job) => ["queued", "running"].includes(job.status) && !followed.has(job.id);
  const finish = (job) => (job.run ? runStored(job, false) : toast(job.summary));
  (await request("GET", "/jobs")).filter(unfinished).forEach((job) => action(() => follow(job, finish))());
}

// Cytoscape's browser cannot be relied on to download, so there the service saves the file.
function exportFile(path, body, query) {
  return startJob("POST", path, { query, body: Object.assign({ save: insideCytoscape }, body) }, (job) => {
    toast(job.summary);
    if (insideCytoscape) return;
    const link = document.body.appendChild(h("a", { href: address(`/files/${job.file}`), download: "" }));
    link.click();
    link.remove();
  });
}
