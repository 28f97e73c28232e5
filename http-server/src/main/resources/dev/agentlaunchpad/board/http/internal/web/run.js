// The run view: what each job is doing, the merge queue, and the buttons that steer them.

import { actionButtons } from "./actions.js";
import { param, taskHref } from "./address.js";
import { countdown, elapsed } from "./clock.js";
import { ask, field, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { refreshNow } from "./live.js";
import { box, empty, icon } from "./marks.js";
import { explain } from "./problems.js";
import { callTool } from "./server.js";
import { timelinePlace } from "./timeline.js";
import { count, sentence, slotName } from "./words.js";

const STAGES = {
  waiting: ["waiting", "Waiting"],
  checking: ["in_review", "Checking"],
  passed: ["submitted", "Passed"],
  failing: ["failed", "Failing"],
  aside: ["blocked", "Set aside"],
};
const STEPS = { idle: "waiting", attempt: "claimed", check: "in_review", review: "in_review" };

export function runView(state) {
  const tasks = new Map(state.run.tasks.map((task) => [task.id, task]));
  const start = h("code", {}, "taskboard run");
  return h(
    "div.run",
    {},
    state.runs.map((run) => liveRun(run, tasks, state.viewer)),
    state.runs.length === 0 && empty("No run is live", h("p", {}, start, " starts one.")),
    timelinePlace(state),
  );
}

export function runBadge(runs) {
  const isPaused = runs.every((run) => run.paused);
  const state = isPaused ? "blocked" : "claimed";
  return (
    runs.length > 0 &&
    h(
      "span.badge",
      { "data-state": state },
      icon(state),
      h("span", {}, isPaused ? "Paused" : "Running"),
    )
  );
}

function liveRun(run, tasks, viewer) {
  const note = (...words) => h("p.callout", { "data-state": "blocked" }, words);
  const pause = ([name, until]) => note(h("b", {}, name), " tries again in ", countdown(until));
  const queue = run.queue.map((entry) => queued(entry, tasks.get(entry.task_id)));
  return h(
    "div.live-run",
    { "data-key": run.name },
    h(
      "header",
      {},
      runBadge([run]),
      h("h2", {}, run.name),
      h(
        "p",
        {},
        count(run.jobs, "job"),
        " · ",
        elapsed(run.started_at),
        run.cost && " · ",
        h("b.cost", {}, run.cost),
      ),
      controls(run, viewer),
    ),
    run.paused && note("No attempt starts. Those under way finish and land."),
    !run.paused && run.waiting_for && h("p.callout", {}, run.waiting_for),
    Object.entries(run.pauses).map(pause),
    box(
      "Jobs",
      null,
      h(
        "ul.jobs",
        {},
        run.activities.map((each) => job(each, tasks.get(each.task_id))),
      ),
    ),
    box(
      "Queue",
      null,
      queue.length > 0 ? h("ol.queue", {}, queue) : h("p.faint", {}, "No work waits to land."),
    ),
  );
}

function controls({ paused, jobs }, viewer) {
  const resume = { "data-command": "resume", "data-jobs": jobs };
  return h(
    "div.actions",
    {},
    viewer.can_resume && !paused && jobs > 0 && h("button.quiet", resume, "Set jobs"),
    // One key keeps the focus on the button as it turns from Pause into Resume.
    paused
      ? viewer.can_resume && h("button.primary", { ...resume, "data-key": "pause" }, "Resume")
      : viewer.can_pause && h("button", { "data-command": "pause", "data-key": "pause" }, "Pause"),
  );
}

function job({ agent_id: agentId, step, since, action, cost }, task) {
  const isIdle = step === "idle";
  return h(
    "li",
    { "data-key": agentId, "data-step": step },
    h("span.slot", { "data-state": STEPS[step] }, icon(STEPS[step]), slotName(agentId)),
    task ? link(task) : h("span.work.faint", {}, isIdle ? "Idle" : "The target"),
    !isIdle && h("bdi.doing", { title: action }, action ?? `${sentence(step)} under way…`),
    h(
      "span.spent",
      {},
      !isIdle && elapsed(since),
      cost && h("span", { title: "In this run" }, cost),
    ),
    step === "attempt" && stopButton(task),
  );
}

function queued({ stage }, task) {
  const [state, words] = STAGES[stage];
  const badge = h("span.badge", { "data-state": state }, icon(state), words);
  return h("li", { "data-key": task.id }, link(task), badge, stopButton(task));
}

function link({ id, title }) {
  const place = { href: taskHref(id), "data-stop": id, "data-open": param("task") === id };
  return h("a.work", place, h("bdi", {}, title), h("bdi.id", {}, id));
}

function stopButton(task) {
  return task && actionButtons({ ...task, steps: task.steps.filter((step) => step === "stop") });
}

export function pause() {
  callTool("pause", {}).then(refreshNow, (error) => toast(explain(error), "failed"));
}

export function resume({ dataset: { jobs: before }, textContent: label }) {
  const number = { name: "jobs", type: "number", min: 1, value: before, required: true };
  ask({
    title: label,
    body: before > 0 && field("Jobs at once", h("input", number)),
    confirm: label,
    // A number goes to every live run, so it is sent only if it was changed.
    submit: ({ jobs = before }) =>
      callTool("resume", jobs === before ? {} : { jobs: Number(jobs) }).then(refreshNow),
  });
}
