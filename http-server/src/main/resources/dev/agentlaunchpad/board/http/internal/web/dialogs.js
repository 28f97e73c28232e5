// Modal forms and passing messages. Updates of the board never touch either.

import { h } from "./dom.js";
import { holdFocus } from "./focus.js";
import { icon } from "./marks.js";
import { Refusal } from "./server.js";

const TOAST_MS = 5_000;

/** What was typed into dialogs that were closed without being sent. */
const drafts = new Map();

/**
 * Shows a form until submit, given its values, succeeds or the person leaves. A refusal is shown
 * in the form, with all that was typed still there. Resolves to whether it was submitted.
 */
export function ask({ key, title, body, confirm, isDangerous, submit }) {
  const problem = h("p.callout.problem", { role: "alert", "data-state": "failed" });
  const leave = h("button.quiet", { type: "button" }, "Close");
  const send = confirm && h(isDangerous ? "button.danger" : "button.primary", {}, confirm);
  const form = h("form", {}, h("h2", {}, title), body, problem, h("footer", {}, leave, send));
  const dialog = h("dialog", { "aria-label": title }, form);
  const values = () => Object.fromEntries(new FormData(form));
  for (const [name, value] of Object.entries(drafts.get(key) ?? {})) {
    const control = form.elements.namedItem(name);
    control[control.type === "checkbox" ? "checked" : "value"] = value;
  }

  let isSending = false;
  leave.addEventListener("click", () => dialog.close());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    try {
      await submit(values());
      drafts.delete(key);
      dialog.close("sent");
    } catch (error) {
      problem.textContent = explain(error);
      if (!dialog.open) toast(explain(error), "failed");
    } finally {
      isSending = false;
    }
  });

  const restoreFocus = holdFocus();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      const wasSent = dialog.returnValue === "sent";
      if (key && !wasSent) drafts.set(key, values());
      dialog.remove();
      restoreFocus();
      resolve(wasSent);
    });
  });
}

export function field(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

export function explain(error) {
  return error instanceof Refusal
    ? error.message
    : "The server did not answer. Look at the task before you try again; your text is kept.";
}

export function toast(message, state = "submitted") {
  const note = h("p.toast", { "data-state": state }, icon(state), h("span", {}, message));
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}
