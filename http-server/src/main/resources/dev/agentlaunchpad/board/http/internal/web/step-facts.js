// What a person should know before taking a step. It stays current while the dialog is open.

import { inLocalTime } from "./clock.js";
import { h, patch } from "./dom.js";
import { markdown } from "./markdown.js";
import { agent } from "./marks.js";
import { explain } from "./problems.js";
import { read } from "./server.js";
import { count, some } from "./words.js";

let open;

export function stepFacts(step, taskId) {
  open = { step, taskId, place: h("div.step-facts", {}, h("p.faint", {}, "Reading the task…")) };
  fill(open);
  return open.place;
}

export function refreshStepFacts() {
  if (open?.place.isConnected) fill(open);
}

async function fill(dialog) {
  const { step, taskId, place } = dialog;
  const turn = (dialog.turn = Symbol());
  const content = await read("task", { task: taskId }).then(
    (about) => facts(step, about),
    (error) => !place.querySelector(".callout, .check") && h("p.faint", {}, explain(error)),
  );
  if (turn !== dialog.turn || !content) return;
  const reasonBefore = place.querySelector(".reason");
  patch(place, content);
  // A long reason ends in its question.
  const reason = place.querySelector(".reason");
  if (reason && !reasonBefore) reason.scrollTop = reason.scrollHeight;
}

function facts(step, { task, reason, description, ...about }) {
  const { strands, parts_left: partsLeft, redone, can_unassign: isReserved } = about;
  const warning = (key, ...words) =>
    h("p.callout", { "data-key": key, "data-state": "stranded" }, words);
  const quote = reason && h("div.reason.callout", { tabindex: 0 }, markdown(reason, inLocalTime));
  const option = (name, checked, label) =>
    h("label.check", {}, h("input", { type: "checkbox", name, checked }), label);
  const holder = task.claimed_by && warning("holder", agent(task.claimed_by), " holds it now.");
  if (step === "accept") return [h("p.faint", {}, task.reason), markdown(description)];
  if (step === "redo") return [redone && warning("redone", `It was redone before. ${redone}`)];
  if (step === "revoke" && isReserved) {
    return [holder, option("unassign", true, `Also end its reservation for ${task.assignee}`)];
  }
  if (step !== "cancel") return [holder, quote];
  return [
    holder,
    strands.total > 0
      ? warning("strands", `This strands ${count(strands.total, "task")}: ${some(strands)}.`)
      : h("p.faint", {}, "This strands no task."),
    partsLeft > 0 &&
      option("children", false, `Also cancel its ${count(partsLeft, "unfinished subtask")}`),
  ];
}
