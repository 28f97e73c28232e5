// The work handed in for a task, and the earlier rounds that were sent back.

import { ago } from "./clock.js";
import { diffPlace } from "./diff.js";
import { h } from "./dom.js";
import { handInLines } from "./line-comments.js";
import { markdown } from "./markdown.js";
import { agent, icon, section, table } from "./marks.js";
import { GATES, count, eventWords } from "./words.js";

export function handedIn({ task, work, gates, card }, viewer) {
  return (
    work && [
      section("Handed in", [markdown(work.summary), about(work, task, gates, card.gate)]),
      section("Criteria", criteria(task, work)),
      section("Check", work.checks.length > 0 && work.checks.toReversed().map(output)),
      section("Changes", changes(task, work, viewer, card.steps.includes("reject"))),
    ]
  );
}

export function earlierRounds({ task, earlier: { first, has_more: hasMore } }, viewer) {
  const round = ({ verdict, ...work }) =>
    h(
      "details.round",
      { "data-key": verdict.sequence },
      h(
        "summary",
        {},
        verdict.actor && [agent(verdict.actor), " "],
        `${eventWords(verdict)} · `,
        ago(verdict.time),
        verdict.text && h("span.prose.verdict", { dir: "auto" }, verdict.text),
      ),
      markdown(work.summary),
      about(work, task, []),
      criteria(task, work),
      changes(task, work, viewer),
    );
  return section(
    "Earlier rounds",
    first.length > 0 && [first.map(round), hasMore && h("p.faint", {}, "Older ones are left out.")],
  );
}

function output({ text }) {
  return text && h("pre.output", { tabindex: 0 }, text);
}

function changes(task, { commit, at }, viewer, isOpen) {
  return commit && !viewer.agent && handInLines(task.id, at, isOpen, diffPlace(task.id, commit));
}

function about(work, task, gates, gateNow) {
  const { commit, landed, artifacts, receipt } = work;
  const general = work.evidence.filter(
    (entry) => !task.criteria.some(({ id }) => id === entry.criterion),
  );
  const file = ({ path, size, sha256 }) =>
    h("span", { title: `SHA-256 ${sha256}` }, h("code", {}, path), ` ${count(size, "byte")}`);
  const standing = (gate) => {
    const pass = receipt.find((each) => each.gate === gate);
    if (!pass) return h("span.faint", {}, gate === gateNow ? "Now" : "To come");
    return ["Passed by", agent(pass.by), gate === "review" && h("span.prose", {}, pass.note)];
  };
  const applying = gates.filter((gate) => commit || gate === "review");
  return table({
    By: [agent(work.by), ago(work.at)],
    Commit: commit ? h("code", {}, commit) : work.is_already_done && "None: it was already done",
    ...Object.fromEntries(applying.map((gate) => [GATES[gate], standing(gate)])),
    "Landed as": landed && h("code", {}, landed),
    Evidence: general.length > 0 && general.map((entry) => evidence(entry, entry.criterion)),
    Artifacts: artifacts.length > 0 && artifacts.map(file),
  });
}

/** Evidence is only its author's word, so a criterion gets its tick when someone approves. */
export function criteria(task, work) {
  const item = ({ id, text }) => {
    const proof = work?.evidence.filter((entry) => entry.criterion === id) ?? [];
    const mark = proof.length === 0 ? "waiting" : work.is_approved ? "submitted" : "stated";
    return h(
      "li",
      { "data-state": mark },
      icon(mark),
      h("div", {}, h("p.prose", {}, text), proof.map((entry) => evidence(entry))),
    );
  };
  return task.criteria.length > 0 && h("ul.criteria", {}, task.criteria.map(item));
}

function evidence({ type, value }, label) {
  return h(
    "p.evidence.prose",
    {},
    label && `${label}: `,
    type === "verification" ? value : [`${type} `, h("code", {}, value)],
  );
}
