// A field for choosing tasks: type to search the board, and pick from what is found.

import { h, patch } from "./dom.js";
import { icon, stateIcon } from "./marks.js";
import { read } from "./server.js";
import { split } from "./words.js";

/** The ids that a picker holds, among a form's values. Those that were only typed count too. */
export function picked(values, name) {
  return [...new Set([...JSON.parse(values[`${name} picked`]), ...split(values[name], ",")])];
}

/** Without an answer there is nothing to offer, and an id can still be typed. */
const search = (q) => (q ? read("tasks", { q }).catch(() => []) : []);

export function picker({ label, name, ids, except, isSingle }) {
  const store = h("input", { type: "hidden", name: `${name} picked`, value: JSON.stringify(ids) });
  const box = h("input", { name, autocomplete: "off", placeholder: "Search", "aria-label": label });
  const chips = h("div.chips");
  const offers = h("div.offers");
  const chosen = () => JSON.parse(store.value);
  const isOnOffer = (id) => id !== except && !chosen().includes(id);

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
    return button({ "data-key": id }, content, () => add(id));
  }

  function add(id) {
    box.value = "";
    patch(offers);
    choose(isSingle ? [id] : [...new Set([...chosen(), id])]);
  }

  /** What was typed counts at once, as an id, and gives way to its own first offer. */
  async function addTyped(typed) {
    if (chosen().includes(typed)) return add(typed);
    add(typed);
    const found = await search(typed);
    const match = found.find(({ id }) => id === typed || isOnOffer(id))?.id ?? typed;
    store.value = JSON.stringify(chosen().map((id) => (id === typed ? match : id)));
    showChosen();
  }

  store.addEventListener("input", showChosen);
  box.addEventListener("input", async () => {
    const typed = box.value;
    const found = await search(typed.trim());
    if (typed === box.value) patch(offers, found.filter(({ id }) => isOnOffer(id)).map(offer));
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (box.value) event.preventDefault();
    split(box.value, ",").forEach(addTyped);
  });
  showChosen();
  const field = h("div.field", { "data-label": label });
  field.append(h("span", {}, label), store, chips, box, offers);
  field.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [box, ...offers.children];
    stops[stops.indexOf(event.target) + step]?.focus();
  });
  return field;
}

function button(attributes, content, onClick) {
  const element = h("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", onClick);
  return element;
}
