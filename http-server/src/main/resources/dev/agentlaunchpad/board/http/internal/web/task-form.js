// The forms that add a task and change one.

import { act } from "./acting.js";
import { go, taskHref } from "./address.js";
import { ask, field, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { picked, picker } from "./picker.js";
import { explain } from "./problems.js";
import { Refusal, newKey, read } from "./server.js";
import { split } from "./words.js";

const BLANK = { criteria: [], labels: [], depends_on: [] };

const input = (name, value, more) => h("input", { name, value, autocomplete: "off", ...more });
const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** It lasts until a task is added, so one that is sent again after a lost reply is added once. */
let dedupeKey = newKey();

export function addTask() {
  return ask({
    key: "add",
    title: "Add a task",
    body: fields(BLANK),
    confirm: "Add task",
    submit: async (typed) => {
      const task = { ...definition(typed, BLANK), id: typed.id.trim(), dedupe_key: dedupeKey };
      const reply = await act("add_tasks", { tasks: [task] }).catch((error) => {
        if (!error.parts?.includes("dedupe_key")) throw error;
        dedupeKey = newKey();
        const message = "Your first try arrived. Edit that task, or send this as another.";
        throw new Refusal(error.status, { message });
      });
      dedupeKey = newKey();
      toast(`Added ${reply.tasks[0].id}`);
      go(taskHref(reply.tasks[0].id));
    },
  });
}

/** Sends only what was changed, as the form cannot show every value exactly. */
export function editTask(taskId) {
  return withTask(taskId, (task, asRead) => {
    const body = fields(task);
    const untouched = definition(Object.fromEntries(new FormData(h("form", {}, body))), task);
    return ask({
      key: `edit ${taskId}`,
      title: `Edit ${taskId}`,
      body,
      confirm: "Save",
      submit: async (typed) => {
        const edit = difference(untouched, definition(typed, task));
        if (Object.keys(edit).length === 0) return;
        await act("update_task", { ...asRead, ...edit });
        toast(`Saved ${taskId}`);
      },
    });
  });
}

export function assignTask(taskId) {
  return withTask(taskId, (task, asRead) =>
    ask({
      key: `assign ${taskId}`,
      title: `Assign ${taskId}`,
      body: [
        h("p.faint", {}, "The tasks file defines this task. Change anything else there."),
        field("Assignee", input("assignee", task.assignee, { placeholder: "Anyone" })),
      ],
      confirm: "Save",
      submit: (typed) => {
        const assignee = typed.assignee.trim();
        return act("assign", { ...asRead, assignee, unassign: !assignee });
      },
    }),
  );
}

async function withTask(taskId, open) {
  const about = await read("task", { task: taskId }).catch((e) => toast(explain(e), "failed"));
  if (!about || document.querySelector("dialog")) return;
  await open(about.task, { task_id: taskId, expected_revision: about.revision });
}

function fields(task) {
  const row = (...content) => h("div.fields", {}, content);
  const area = (name, rows, text) => h("textarea", { name, rows }, text);
  const whole = (name, placeholder) => input(name, task[name], { type: "number", placeholder });
  const tasks = (label, name, ids, isSingle) =>
    picker({ label, name, ids, isSingle, except: task.id });
  const criteria = task.criteria.map(({ text }) => oneLine(text)).join("\n");
  return [
    field("Title", input("title", task.title, { required: true })),
    field("Description", area("description", 4, task.description)),
    field("Criteria, one a line", area("criteria", 2, criteria)),
    row(
      !task.id && field("Id", input("id", "", { placeholder: "Automatic" })),
      field("Priority", whole("priority", 3)),
      field("Reward shares", whole("reward_shares", 1)),
      field("Attempts", whole("max_attempts", "No limit")),
    ),
    row(
      field("Labels", input("labels", task.labels.join(", "), { placeholder: "With commas" })),
      field("Assignee", input("assignee", task.assignee, { placeholder: "Anyone" })),
    ),
    tasks("Depends on", "depends_on", task.depends_on),
    tasks("Parent", "parent", task.parent ? [task.parent] : [], true),
    h(
      "label.check",
      {},
      h("input", { name: "review", type: "checkbox", checked: task.review }),
      "Someone has to approve the work",
    ),
  ];
}

function definition(typed, before) {
  return {
    title: typed.title,
    description: typed.description,
    priority: typed.priority,
    reward_shares: typed.reward_shares,
    max_attempts: typed.max_attempts,
    assignee: typed.assignee.trim(),
    criteria: criteria(split(typed.criteria, "\n"), before.criteria),
    labels: labels(typed.labels, before.labels),
    depends_on: picked(typed, "depends_on"),
    parent: picked(typed, "parent").at(-1) ?? "",
    review: Boolean(typed.review),
  };
}

/** A line that is as it was keeps its id, by which evidence names it. A new one gets a new id. */
function criteria(lines, before) {
  const unused = Map.groupBy(before, ({ text }) => oneLine(text));
  let last = Math.max(0, ...before.map(({ id }) => Number(id.match(/^c(\d{1,9})$/)?.[1] ?? 0)));
  return lines.map((text) => unused.get(text)?.shift() ?? { id: `c${++last}`, text });
}

/** A label that came with a comma in it stays in one piece. */
function labels(text, before) {
  const kept = before.filter((label) => label.includes(",") && text.includes(label));
  const rest = kept.reduce((left, label) => left.replace(label, ""), text);
  return [...kept, ...split(rest, ",")];
}

/** The arguments of update_task, for which an empty value changes nothing. */
function difference({ depends_on: had, ...before }, { depends_on: has, ...after }) {
  const isEmpty = (value) => value === false || value.length === 0;
  const changed = Object.keys(after).filter(
    (name) => JSON.stringify(after[name]) !== JSON.stringify(before[name]),
  );
  const edit = {
    ...Object.fromEntries(changed.map((name) => [name, after[name]])),
    clear: changed.filter((name) => isEmpty(after[name])),
    add_depends_on: has.filter((id) => !had.includes(id)),
    remove_depends_on: had.filter((id) => !has.includes(id)),
  };
  return Object.fromEntries(Object.entries(edit).filter(([, value]) => !isEmpty(value)));
}
