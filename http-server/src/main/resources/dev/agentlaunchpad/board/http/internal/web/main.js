// Wires the page: the URL says what to read, and each state that is read is drawn whole.

import { setViewer } from "./acting.js";
import { watchActions } from "./actions.js";
import { go, isFiltered, onNavigate, param, unfilteredHref } from "./address.js";
import { setClock, tick } from "./clock.js";
import { watchComments } from "./comments.js";
import { toast } from "./dialogs.js";
import { fillDiffs } from "./diff.js";
import { h, on, patch } from "./dom.js";
import { filters, showFilterValues, watchFilters } from "./filters.js";
import { focusPanelOf, holdFocus } from "./focus.js";
import { drawAfresh, drawnAlready, graphView, revealSubject, watchGraph } from "./graph.js";
import { header } from "./header.js";
import { closePanel, showHelp, watchKeys } from "./keyboard.js";
import { highlightChanges, lanesView } from "./lanes.js";
import { watchLineComments } from "./line-comments.js";
import { follow, refreshNow, refreshSoon } from "./live.js";
import { empty } from "./marks.js";
import { announce, switchNotifications } from "./notifications.js";
import { panel } from "./panel.js";
import { startPolls } from "./poll.js";
import { applyTheme, switchTheme } from "./preferences.js";
import { explain } from "./problems.js";
import { progressView } from "./progress.js";
import { pause, resume, runView } from "./run.js";
import { Refusal, read, signOut } from "./server.js";
import { refreshStepFacts } from "./step-facts.js";

const COMMANDS = {
  theme: switchTheme,
  help: showHelp,
  close: closePanel,
  pause,
  resume,
  reload: () => location.reload(),
  signOut: () => signOut().then(COMMANDS.reload, (error) => toast(explain(error), "failed")),
  notify: () => switchNotifications().then(refreshNow),
  redraw: () => {
    drawAfresh();
    refreshNow();
  },
};

const part = (id) => document.getElementById(id);
let shown;

function readState(signal) {
  const address = Object.fromEntries(new URLSearchParams(location.search));
  return read("state", { ...address, ...drawnAlready() }, signal);
}

function show(state) {
  setClock(state.now);
  setViewer(state.viewer);
  patch(part("trouble"));
  patch(part("header"), header(state, true));
  shown = state;
  draw(state);
  refreshStepFacts();
  announce(state.needs);
}

function draw(state) {
  const needs = state.needs.total;
  document.title = needs > 0 ? `(${needs}) Taskboard` : "Taskboard";
  const restoreFocus = holdFocus();
  patch(part("toolbar"), state.choices && state.totals.total > 0 && filters(state));
  patch(part("view"), view(state));
  patch(part("panel"), panel(state));
  restoreFocus();
  showFilterValues();
  highlightChanges();
  revealSubject(state);
  fillDiffs();
  startPolls();
}

function view(state) {
  if (state.run) return runView(state);
  if (state.totals.total === 0) {
    return empty(
      "The board is empty",
      h("p", {}, "Tasks appear here as soon as anyone adds them, for example with"),
      h("p", {}, h("code", {}, 'taskboard add "Write the parser"')),
      state.viewer.can_add && h("button.primary", { "data-action": "add" }, "Add the first task"),
    );
  }
  if (state.progress) return progressView(state);
  if (state.matching === 0 && isFiltered()) {
    return empty(
      "No task matches",
      h("p", {}, h("a", { href: unfilteredHref() }, "Clear the search and the filters")),
    );
  }
  return state.graph ? graphView(state) : lanesView(state);
}

function complain(error) {
  if (shown) patch(part("header"), header(shown, false));
  patch(part("trouble"), h("p", {}, trouble(error)));
}

function trouble(error) {
  if (!(error instanceof Refusal)) {
    return "The server cannot be reached. This is the board as it last was; reconnecting…";
  }
  if (error.status === 401) {
    return ["You are signed out.", h("button", { "data-command": "reload" }, "Sign in again")];
  }
  return [
    error.message,
    error.status === 400 && h("a", { href: location.pathname }, "Back to the board"),
  ];
}

on("click", "a[href]:not([target])", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.dataset.stop) focusPanelOf(link.dataset.stop);
  go(link.getAttribute("href"));
});
document.addEventListener("toggle", fillDiffs, { capture: true });
on("click", "[data-command]", (button) => COMMANDS[button.dataset.command](button));

applyTheme();
watchActions();
watchComments();
watchFilters();
watchGraph();
watchKeys();
watchLineComments();
onNavigate(() => {
  // Closing the panel needs no answer from the server, so it works without one.
  if (!param("task")) {
    const restoreFocus = holdFocus();
    patch(part("panel"));
    restoreFocus();
  }
  refreshNow();
});
tick(refreshSoon);
follow(readState, show, complain);
