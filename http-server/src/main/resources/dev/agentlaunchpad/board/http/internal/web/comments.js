// The comment box of the panel. A draft is kept until it is sent, through other tasks and reloads.

import { act, ensureName } from "./actions.js";
import { explain, toast } from "./dialogs.js";
import { h, on } from "./dom.js";

const draftKey = (taskId) => `taskboard.draft.${taskId}`;

let isSending = false;

export function commentForm(taskId) {
  const box = h("textarea", {
    name: "text",
    rows: 2,
    required: true,
    placeholder: "Leave a comment for the next agent",
    "aria-label": "Comment",
  });
  box.value = sessionStorage.getItem(draftKey(taskId)) ?? "";
  return h("form.comment", { "data-task": taskId }, box, h("button", {}, "Comment"));
}

export function watchComments() {
  on("input", ".comment", (form) => {
    sessionStorage.setItem(draftKey(form.dataset.task), form.elements.text.value);
  });
  on("submit", ".comment", async (form, event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    try {
      if (await ensureName()) await send(form.dataset.task, form.elements.text);
    } catch (error) {
      toast(explain(error), "failed");
    } finally {
      isSending = false;
    }
  });
}

async function send(taskId, box) {
  const text = box.value;
  await act("comment", { task_id: taskId, text });
  // Whatever was typed while the request was under way stays.
  if (box.value.startsWith(text)) box.value = box.value.slice(text.length);
  sessionStorage.setItem(draftKey(taskId), box.value);
}
