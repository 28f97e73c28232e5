// Modal forms and passing messages. Updates of the board never touch what is typed.

import { h, on } from "./dom.js";
import { holdFocus } from "./focus.js";
import { icon } from "./marks.js";
import { culprit, explain } from "./problems.js";

const TOAST_MS = 5_000;

/** The fields that were changed in dialogs that were closed without being sent. */
const drafts = new Map();

// To a browser, spaces fill a required field.
on("input", "[required]", (box) => {
  box.setCustomValidity(/^\s+$/.test(box.value) ? "Spaces alone do not fill this field." : "");
});

/**
 * Shows a form until submit, given its values, succeeds or the person leaves. A refusal is shown
 * in the form, with all that was typed still there. A form opens as the board has it, and only
 * offers the draft of its key. Resolves to whether it was submitted.
 */
export function ask({ key, title, body, confirm, isDangerous, submit }) {
  const problem = h("p.callout.problem", { role: "alert", "data-state": "failed" });
  const leave = h("button.quiet", { type: "button" }, "Close");
  const send = confirm && h(isDangerous ? "button.danger" : "button.primary", {}, confirm);
  const restore = h("button.restore", { type: "button" }, "Restore unsent changes");
  const footer = h("footer", {}, problem, drafts.has(key) && restore, leave, send);
  const form = h("form", {}, h("h2", {}, title), body, footer);
  const dialog = h("dialog", { "aria-label": title }, form);
  const untouched = fieldsOf(form);

  restore.addEventListener("click", () => {
    for (const [name, value] of drafts.get(key) ?? []) {
      const control = form.elements.namedItem(name);
      if (!control) continue;
      control[content(control)] = value;
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    restore.remove();
    form.querySelector("input, textarea").focus();
  });
  leave.addEventListener("click", () => dialog.close());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    problem.textContent = "";
    try {
      await sending(send, async () => {
        await submit(Object.fromEntries(new FormData(form)));
        drafts.delete(key);
        dialog.close("sent");
      });
    } catch (error) {
      problem.textContent = explain(error, form);
      culprit(error, form)?.focus();
      if (!dialog.open) toast(problem.textContent, "failed");
    }
  });

  const restoreFocus = holdFocus();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      const wasSent = dialog.returnValue === "sent";
      const changes = [...fieldsOf(form)].filter(
        ([name, value]) => untouched.has(name) && untouched.get(name) !== value,
      );
      if (key && !wasSent && changes.length > 0) drafts.set(key, changes);
      dialog.remove();
      restoreFocus();
      resolve(wasSent);
    });
  });
}

const content = (control) => (control.type === "checkbox" ? "checked" : "value");

function fieldsOf(form) {
  const controls = [...form.querySelectorAll("[name]")];
  return new Map(controls.map((control) => [control.name, control[content(control)]]));
}

export function field(label, control) {
  return h("label.field", { "data-label": label }, h("span", {}, label), control);
}

/** Shows on a button that its request is under way. It keeps the focus, and takes no second press. */
export async function sending(button, request) {
  if (button.ariaDisabled) return;
  const label = button.textContent;
  button.ariaDisabled = "true";
  button.textContent = "Sending…";
  try {
    await request();
  } finally {
    button.ariaDisabled = null;
    button.textContent = label;
  }
}

export function toast(message, state = "submitted") {
  const note = h("p.toast", { "data-state": state }, icon(state), h("span", {}, message));
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}
