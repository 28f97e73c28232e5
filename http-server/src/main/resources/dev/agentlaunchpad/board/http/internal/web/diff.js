// The files that a hand-in changes. A diff is read once, when it comes into view.

import { h } from "./dom.js";
import { showDrafts } from "./line-comments.js";
import { Refusal, read } from "./server.js";
import { count } from "./words.js";

/** Files are shown open until they come to this many lines. */
const OPEN_LINES = 600;
const KINDS = { "+": "ins", "-": "del", "@": "span.hunk" };
const MODES = {
  100644: "file",
  100755: "executable file",
  120000: "symbolic link",
  160000: "submodule",
};

export function diffPlace(taskId, commit) {
  return h("div.diff", { "data-own": true, "data-key": commit, "data-task": taskId });
}

export function fillDiffs() {
  for (const place of document.querySelectorAll(".diff:not([data-asked])")) {
    if (!place.closest("details:not([open])")) fill(place);
  }
}

async function fill(place) {
  const say = (words) => place.replaceChildren(h("p.faint", {}, words));
  place.toggleAttribute("data-asked", true);
  say("Reading the changes…");
  try {
    const diff = await read("diff", { task: place.dataset.task, commit: place.dataset.key });
    place.replaceChildren(changes(diff));
    showDrafts(place);
  } catch (error) {
    const isRefusal = error instanceof Refusal;
    say(isRefusal ? error.message : "The server did not answer.");
    // Without an answer, the next update of the board asks again.
    place.toggleAttribute("data-asked", isRefusal);
  }
}

export function changes({ files, total, is_last_commit_only: isLastOnly }) {
  let lines = 0;
  const fits = ({ added, removed }) =>
    lines + added + removed <= OPEN_LINES && (lines += added + removed) > 0;
  return h(
    "div",
    {},
    h(
      "p.faint",
      {},
      `${count(total, "file")} changed`,
      total > files.length && `; the first ${files.length} are listed`,
      isLastOnly && ". The work is on its branch already, so this is only its last commit",
      ".",
    ),
    files.map((each) => file(each, fits(each))),
  );
}

function file(change, open) {
  const { path, renamed_from: from, added, removed, patch } = change;
  const kind = fate(MODES[change.old_mode], MODES[change.new_mode]);
  return h(
    "details.file",
    { open, "data-path": path },
    h(
      "summary",
      {},
      h("bdi.path", {}, from && `${from} → `, path),
      kind && h("span.tag", {}, kind),
      h("span.size", {}, change.binary ? "binary" : `+${added} −${removed}`),
    ),
    patch && h("pre", { tabindex: 0 }, numbered(patch)),
    change.truncated && h("p.faint", {}, "The rest is too long to show here; git has it."),
  );
}

function fate(before, after) {
  if (!before) return `new ${after}`;
  if (!after) return "deleted";
  return before !== after && `${before} → ${after}`;
}

/** A removed line has its number in the old file, and any other its number in the new one. */
function numbered(patch) {
  let [before, after] = [0, 0];
  const line = (text) => {
    const [mark] = text;
    if (mark === "@") [before, after] = text.match(/(?<= [-+])\d+/g).map((start) => start - 1);
    if (" -".includes(mark)) before++;
    if (" +".includes(mark)) after++;
    const number = { "-": before, "+": after, " ": after }[mark];
    return h(KINDS[mark] ?? "span", number && { "data-line": number, tabindex: -1 }, text, "\n");
  };
  return patch.split("\n").slice(0, -1).map(line);
}
