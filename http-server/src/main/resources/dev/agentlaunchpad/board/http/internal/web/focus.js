// Keeps the keyboard's place while the page changes under it.

import { linkTo } from "./dom.js";

const PHONE = matchMedia("(max-width: 720px)");

const find = (selector) => document.querySelector(selector);

let askedFor = null;

/** The panel gets the focus once it shows this task. */
export function focusPanelOf(taskId) {
  askedFor = taskId;
}

/** Notes where the focus is. The result puts it where the person expects it after a change. */
export function holdFocus() {
  const focused = document.activeElement;
  const stop = focused.closest(".card, .node");
  const lane = focused.closest(".lane");
  const panelBefore = find(".panel");
  const wasInPanel = panelBefore?.contains(focused);

  return () => {
    coverPage();
    if (find("dialog")) return;
    const panel = find(".panel");
    const isLost = document.activeElement === document.body && focused !== document.body;
    const isAsked = panel?.dataset.task === askedFor;
    if (panel && (!panelBefore || isAsked || (wasInPanel && isLost))) {
      askedFor = null;
      panel.querySelector(".content").focus();
      // The panel takes its width from the columns, and may have pushed the card out of sight.
      if (lane) stop?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (isLost && wasInPanel) {
      (linkTo(panelBefore.dataset.task) ?? firstStop()).focus();
    } else if (isLost && focused.isConnected) {
      focused.focus({ preventScroll: true });
    } else if (isLost) {
      (successor(stop?.dataset.key, lane) ?? firstStop()).focus({ preventScroll: true });
    }
  };
}

/** The first task that is shown, or else the view itself. */
function firstStop() {
  const stops = [...document.querySelectorAll("main [data-stop]")];
  return stops.find((stop) => stop.checkVisibility()) ?? find("main");
}

/** "Needs you" is worked through from the top; elsewhere, focus follows a card that moves. */
function successor(taskId, lane) {
  const first = lane?.isConnected ? lane.querySelector("[data-stop]") : null;
  if (!taskId) return first;
  const nextNeed = first && lane.id === "needs" ? (linkTo(taskId, lane) ?? first) : null;
  return nextNeed ?? linkTo(taskId) ?? first;
}

/** On a phone the panel fills the screen, and what is under it must not take focus. */
function coverPage() {
  const isCovered = PHONE.matches && Boolean(find(".panel"));
  for (const id of ["header", "toolbar", "view"]) document.getElementById(id).inert = isCovered;
}

PHONE.addEventListener("change", coverPage);
