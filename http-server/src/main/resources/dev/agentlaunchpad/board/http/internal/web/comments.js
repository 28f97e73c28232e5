// The comment box of the panel. A draft is kept until it is sent, through other tasks and reloads.

import { act, ensureName } from "./acting.js";
import { sending, toast } from "./dialogs.js";
import { h, on } from "./dom.js";
import { explain } from "./problems.js";

const draftKey = (taskId) => `taskboard.draft.${taskId}`;

export function commentForm(taskId) {
  const box = h("textarea", {
    name: "text",
    rows: 2,
    required: true,
    placeholder: "Leave a comment for the next agent",
    "aria-label": "Comment",
  });
  box.value = sessionStorage.getItem(draftKey(taskId)) ?? "";
  return h("form.comment", { "data-task": taskId }, box, h("button", { "data-own": true }, "Comment"));
}

export function watchComments() {
  on("input", ".comment", (form) => {
    sessionStorage.setItem(draftKey(form.dataset.task), form.elements.text.value);
  });
  on("submit", ".comment", async (form, event) => {
    event.preventDefault();
    const request = () => send(form.dataset.task, form.elements.text);
    try {
      if (await ensureName()) await sending(form.querySelector("button"), request);
    } catch (error) {
      toast(explain(error), "failed");
    }
  });
}

async function send(taskId, box) {
  const text = box.value;
  const { repeated } = await act("comment", { task_id: taskId, text });
  if (repeated) toast("That comment had arrived already");
  // Whatever was typed while the request was under way stays.
  if (box.value.startsWith(text)) box.value = box.value.slice(text.length);
  sessionStorage.setItem(draftKey(taskId), box.value);
}
