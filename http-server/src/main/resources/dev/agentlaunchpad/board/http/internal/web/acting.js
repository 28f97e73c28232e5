// In whose name the page acts.

import { ask, field } from "./dialogs.js";
import { h } from "./dom.js";
import { refreshNow } from "./live.js";
import { saveName, savedName } from "./preferences.js";
import { callTool } from "./server.js";

let tokensAgent;

export function setViewer(viewer) {
  tokensAgent = viewer.agent;
}

const actor = () => tokensAgent ?? savedName();

/** Whether there is a name to act in, after asking for one if need be. */
export async function ensureName() {
  return Boolean(actor()) || askName();
}

export async function act(tool, input) {
  const reply = await callTool(tool, { ...input, agent_id: actor() });
  refreshNow();
  return reply;
}

export function askName() {
  const box = { name: "name", value: savedName(), required: true, maxlength: 256 };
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
