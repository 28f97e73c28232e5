// Builds elements and patches the page with them. Strings only ever become text nodes and
// attribute values, so nothing that a task says can turn into markup.

/** An element from "tag.class.class", attributes and children. False and null are left out. */
export function h(selector, attributes, ...children) {
  return build((tag) => document.createElement(tag), selector, attributes, children);
}

/** As h, for SVG. */
export function s(selector, attributes, ...children) {
  const create = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(create, selector, attributes, children);
}

const isPresent = (value) => value !== false && value !== null && value !== undefined;
const flatten = (children) => children.flat(Infinity).filter((c) => isPresent(c) && c !== "");

function build(create, selector, attributes, children) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  if (classes.length > 0) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...flatten(children));
  return element;
}

/**
 * Makes a parent's children look like these, changing only what differs. So focus, selection,
 * scroll positions and typed text outlive an update. A data-key gives an element its identity,
 * and one with data-own is left to the module that fills it.
 */
export function patch(parent, ...children) {
  const fresh = flatten(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const spare = Map.groupBy(parent.childNodes, identity);
  const wanted = fresh.map((node) => update(spare.get(identity(node))?.shift(), node));
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function identity(node) {
  return `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0] ?? ""}`;
}

function update(old, fresh) {
  if (!old) return fresh;
  if (old.isEqualNode(fresh) || old.matches?.("[data-own]")) return old;
  // The person opens and closes these, not the board.
  if (old instanceof HTMLDetailsElement) fresh.open = old.open;
  if (old instanceof Text) {
    old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, ...fresh.childNodes);
  return old;
}

/** Handles an event for every element that matches, now or later. */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}

/** The visible card title or graph node of this task. */
export function linkTo(taskId, within = document) {
  const links = within.querySelectorAll(`[data-stop="${CSS.escape(taskId)}"]`);
  return [...links].find((link) => link.checkVisibility());
}
