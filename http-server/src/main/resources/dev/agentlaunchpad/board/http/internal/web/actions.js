// What a person can do to a task. Each step is a dialog and then one of the board's own tools.

import { act, askName, ensureName } from "./acting.js";
import { go, taskHref } from "./address.js";
import { ask, field, toast } from "./dialogs.js";
import { h, on } from "./dom.js";
import { lineCommentsNotice, withLineComments } from "./line-comments.js";
import { stepFacts } from "./step-facts.js";
import { addTask, assignTask, editTask } from "./task-form.js";

const verdict = (word) => (note, seen) => ["review", { verdict: word, note, gate: seen.gate }];

const STEPS = {
  approve: {
    label: "Approve",
    past: "Approved",
    effect: "This cannot be undone. Once past its last gate, the work frees what waits for it.",
    call: verdict("approve"),
  },
  reject: {
    label: "Reject",
    past: "Rejected",
    effect: "The task reopens. The next agent reads your note.",
    call: (note, seen) => verdict("reject")(withLineComments(note, seen), seen),
  },
  retry: {
    label: "Retry",
    past: "Reopened",
    effect: "The task reopens with all of its attempts.",
    call: (summary) => ["recover", { outcome: "retry", summary }],
  },
  accept: {
    label: "Accept",
    past: "Accepted",
    effect: "The task joins the plan, and agents can claim it.",
    call: (note) => ["unblock", { note }],
  },
  unblock: {
    label: "Unblock",
    past: "Unblocked",
    effect: "The next agent reads your note. Without one, work stopped at a gate goes back there.",
    call: (note) => ["unblock", { note }],
  },
  stop: {
    label: "Stop",
    past: "Stopped",
    effect: "Work on it ends now, and costs no attempt. It is held until you unblock it.",
    call: (reason) => ["block_tasks", { reason }],
  },
  revoke: {
    label: "Take back",
    past: "Took back",
    effect: "The lease ends now, and costs no attempt.",
    needsReason: true,
    call: (reason, _, { unassign }) => ["revoke", { reason, unassign: Boolean(unassign) }],
  },
  edit: { label: "Edit", open: editTask },
  assign: { label: "Assign", open: assignTask },
  redo: {
    label: "Redo",
    past: "Added a follow-up to",
    effect: "A follow-up is added, with your reason. Tasks not yet started wait for it instead.",
    needsReason: true,
    call: (reason) => ["redo", { reason }],
  },
  revert: {
    label: "Revert",
    past: "Added a revert of",
    effect: "A task is added that undoes its commit. Open tasks that depend on it are blocked.",
    needsReason: true,
    call: (reason) => ["revert", { reason }],
  },
  cancel: {
    label: "Cancel task",
    past: "Cancelled",
    effect: "This cannot be undone.",
    call: (reason, _, { children }) => ["cancel", { reason, children: Boolean(children) }],
  },
};

/** A button names the revision that is on the screen, so the board refuses it for any other. */
export function actionButtons({ id, title, steps, gate, revision, submitted_at: handIn }) {
  const state = { "data-gate": gate, "data-revision": revision, "data-hand-in": handIn };
  const seen = { "data-task": id, "data-title": title, ...state };
  const button = (step) =>
    h(
      step === "cancel" ? "button.quiet" : "button",
      { "data-key": step, "data-action": step, ...seen },
      STEPS[step].label,
    );
  return steps.length > 0 && h("div.actions", {}, steps.map(button));
}

export function watchActions() {
  on("click", "[data-action]", async (button) => {
    const { action, ...seen } = button.dataset;
    if (action === "name") return askName();
    if (!(await ensureName())) return;
    if (action === "add") await addTask();
    else await (STEPS[action].open?.(seen.task) ?? takeStep(action, seen));
  });
}

function takeStep(step, seen) {
  const { label, past, effect, needsReason, call } = STEPS[step];
  const note = h("textarea", { name: "reason", rows: 3, required: needsReason, autofocus: true });
  return ask({
    key: `${step} ${seen.task}`,
    title: `${label} ${seen.task}`,
    body: [
      h("p.subject", { dir: "auto" }, seen.title),
      stepFacts(step, seen.task),
      h("p.faint", {}, effect),
      lineCommentsNotice(step, seen),
      field(needsReason ? "Reason" : "Note (optional)", note),
    ],
    confirm: label,
    isDangerous: step === "cancel",
    submit: async ({ reason, ...options }) => {
      const [tool, input] = call(reason, seen, options);
      const asSeen = { task_id: seen.task, expected_revision: seen.revision };
      const reply = await act(tool, { ...asSeen, ...input });
      toast(`${past} ${seen.task}`);
      if (reply.follow_up) go(taskHref(reply.follow_up));
    },
  });
}
