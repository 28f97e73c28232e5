// Keeps the keyboard's place while the page changes under it.

import { linkTo } from "./dom.js";

const PHONE = matchMedia("(max-width: 720px)");

/** Notes where the focus is. The result puts it where the person expects it after a change. */
export function holdFocus() {
  const focused = document.activeElement;
  const cardId = focused.closest(".card")?.dataset.key;
  const lane = focused.closest(".lane");
  const panelBefore = document.querySelector(".panel");
  const wasInPanel = panelBefore?.contains(focused);

  return () => {
    coverPage();
    if (document.querySelector("dialog")) return;
    const panel = document.querySelector(".panel");
    const isLost = document.activeElement === document.body;
    if (panel && (!panelBefore || (wasInPanel && isLost))) {
      panel.focus();
      // The panel takes its width from the columns, and may have pushed the card out of sight.
      focused.closest(".card")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (isLost && wasInPanel) {
      linkTo(panelBefore.dataset.task)?.focus();
    } else if (isLost && focused.isConnected) {
      focused.focus({ preventScroll: true });
    } else if (isLost && cardId) {
      successor(cardId, lane)?.focus({ preventScroll: true });
    }
  };
}

/** "Needs you" is worked through from the top; elsewhere, focus follows a card that moves. */
function successor(taskId, lane) {
  const first = lane.querySelector("[data-stop]");
  const nextNeed = lane.id === "needs" ? (linkTo(taskId, lane) ?? first) : null;
  return nextNeed ?? linkTo(taskId) ?? first;
}

/** On a phone the panel fills the screen, and what is under it must not take focus. */
function coverPage() {
  const isCovered = PHONE.matches && Boolean(document.querySelector(".panel"));
  for (const id of ["header", "toolbar", "view"]) document.getElementById(id).inert = isCovered;
}

PHONE.addEventListener("change", coverPage);
