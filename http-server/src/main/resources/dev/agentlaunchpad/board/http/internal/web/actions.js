// What a person can do. Each action is a dialog and then one of the board's own tools.

import { go, taskHref } from "./address.js";
import { ask, field, toast } from "./dialogs.js";
import { h, on } from "./dom.js";
import { refreshNow } from "./live.js";
import { saveName, savedName } from "./preferences.js";
import { callTool } from "./server.js";

const STEPS = {
  approve: {
    label: "Approve",
    past: "Approved",
    effect: "The work is accepted for good, and tasks that wait for it can start.",
    call: (note) => ["review", { verdict: "approve", note }],
  },
  reject: {
    label: "Reject",
    past: "Rejected",
    effect: "The task reopens. The next agent reads your note.",
    call: (note) => ["review", { verdict: "reject", note }],
  },
  retry: {
    label: "Retry",
    past: "Reopened",
    effect: "The task reopens with all of its attempts.",
    call: (summary) => ["recover", { outcome: "retry", summary }],
  },
  unblock: {
    label: "Unblock",
    past: "Unblocked",
    effect: "The task reopens. The next agent reads your note.",
    call: (note) => ["unblock", { note }],
  },
  cancel: {
    label: "Cancel task",
    past: "Cancelled",
    effect: "This cannot be undone. Tasks that depend on it never become ready.",
    call: (reason) => ["cancel", { reason }],
  },
};

let currentViewer;

export function actionButtons(task, viewer) {
  const steps = viewer.steps[task.status] ?? [];
  const button = (step) =>
    h(
      step === "cancel" ? "button.quiet" : "button",
      { "data-key": step, "data-action": step, "data-task": task.id, "data-title": task.title },
      STEPS[step].label,
    );
  return steps.length > 0 && h("div.actions", {}, steps.map(button));
}

export function watchActions(viewer) {
  currentViewer = viewer;
  on("click", "[data-action]", async ({ dataset: { action, task, title } }) => {
    if (action === "name") await askName();
    else if (await ensureName())
      await (action === "add" ? addTask() : takeStep(action, task, title));
  });
}

const actor = () => currentViewer().agent ?? savedName();

/** Whether there is a name to act in, after asking for one if need be. */
export async function ensureName() {
  return Boolean(actor()) || askName();
}

export async function act(tool, input) {
  const reply = await callTool(tool, { ...input, agent_id: actor() });
  refreshNow();
  return reply;
}

function askName() {
  const box = {
    name: "name",
    value: savedName(),
    required: true,
    maxlength: 256,
    pattern: ".*\\S.*",
  };
  return ask({
    title: "Who is acting?",
    body: [
      h(
        "p.faint",
        {},
        "The history records what you do under this name. This browser remembers it.",
      ),
      field("Your name", h("input", box)),
    ],
    confirm: "Save",
    submit: ({ name }) => {
      saveName(name.trim());
      refreshNow();
    },
  });
}

function takeStep(step, taskId, title) {
  const { label, past, effect, call } = STEPS[step];
  return ask({
    key: `${step} ${taskId}`,
    title: `${label} ${taskId}`,
    body: [
      h("p.subject", { dir: "auto" }, title),
      h("p.faint", {}, effect),
      field("Note (optional)", h("textarea", { name: "note", rows: 3 })),
    ],
    confirm: label,
    isDangerous: step === "cancel",
    submit: async ({ note }) => {
      const [tool, input] = call(note);
      await act(tool, { task_id: taskId, ...input });
      toast(`${past} ${taskId}`);
    },
  });
}

function addTask() {
  const input = (name, attributes) => h("input", { name, autocomplete: "off", ...attributes });
  const split = (text, separator) =>
    text
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean);
  return ask({
    key: "add",
    title: "Add a task",
    body: [
      field("Title", input("title", { required: true })),
      field("Description", h("textarea", { name: "description", rows: 3 })),
      field("Acceptance criteria, one a line", h("textarea", { name: "criteria", rows: 2 })),
      h(
        "div.fields",
        {},
        field("Id", input("id", { placeholder: "Automatic" })),
        field("Priority", input("priority", { type: "number", placeholder: 3 })),
        field("Reward shares", input("reward_shares", { type: "number", placeholder: 1 })),
      ),
      h(
        "div.fields",
        {},
        field("Depends on", input("depends_on", { placeholder: "Ids, with commas" })),
        field("Labels", input("labels", { placeholder: "With commas" })),
      ),
      h(
        "label.check",
        {},
        input("review", { type: "checkbox" }),
        "Someone has to approve the work",
      ),
    ],
    confirm: "Add task",
    submit: async (typed) => {
      const task = {
        ...typed,
        id: typed.id.trim(),
        criteria: split(typed.criteria, "\n").map((text, i) => ({ id: `c${i + 1}`, text })),
        depends_on: split(typed.depends_on, ","),
        labels: split(typed.labels, ","),
        review: Boolean(typed.review),
      };
      const [added] = (await act("add_tasks", { tasks: [task] })).tasks;
      toast(`Added ${added.id}`);
      go(taskHref(added.id));
    },
  });
}
