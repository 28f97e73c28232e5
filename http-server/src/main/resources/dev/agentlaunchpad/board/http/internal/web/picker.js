// A field for choosing tasks: type to search the board, and pick from what is found.

import { h, patch } from "./dom.js";
import { icon, stateIcon } from "./marks.js";
import { read } from "./server.js";
import { split } from "./words.js";

/** The ids that a picker holds, among a form's values. Those that were only typed count too. */
export function picked(values, name) {
  return [...new Set([...JSON.parse(values[`${name} picked`]), ...split(values[name], ",")])];
}

export function picker({ label, name, ids, except, isSingle }) {
  const store = h("input", { type: "hidden", name: `${name} picked`, value: JSON.stringify(ids) });
  const box = h("input", { name, autocomplete: "off", placeholder: "Search", "aria-label": label });
  const chips = h("div.chips");
  const offers = h("div.offers");
  const chosen = () => JSON.parse(store.value);

  function choose(all) {
    store.value = JSON.stringify(all);
    showChosen();
    box.focus();
  }

  function showChosen() {
    const chip = (id) =>
      button({ "aria-label": `Remove ${id}` }, [h("bdi.id", {}, id), icon("close")], () =>
        choose(chosen().filter((other) => other !== id)),
      );
    chips.replaceChildren(...chosen().map(chip));
  }

  function offer({ id, title, state }) {
    const content = [stateIcon(state), h("bdi.id", {}, id), h("bdi", {}, title)];
    return button({ "data-key": id }, content, () => {
      box.value = "";
      patch(offers);
      choose(isSingle ? [id] : [...chosen(), id]);
    });
  }

  store.addEventListener("change", showChosen);
  box.addEventListener("input", async () => {
    const typed = box.value;
    const q = typed.trim();
    // Without an answer there is nothing to offer, and an id can still be typed.
    const found = q ? await read("tasks", { q }).catch(() => []) : [];
    if (typed !== box.value) return;
    patch(offers, found.filter(({ id }) => id !== except && !chosen().includes(id)).map(offer));
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !offers.firstChild) return;
    event.preventDefault();
    offers.firstChild.click();
  });
  showChosen();
  return h("div.field", { "data-label": label }, h("span", {}, label), store, chips, box, offers);
}

function button(attributes, content, onClick) {
  const element = h("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", onClick);
  return element;
}
