// Places a dependency graph in layers from left to right. Groups of tasks that have nothing to do
// with each other are laid out apart, and tasks without any edge go into a grid below them.

export const NODE = { width: 188, height: 48 };

const STEP_X = NODE.width + 48;
const GAP_Y = 14;
const GROUP_GAP = 32;
const SWEEPS = 8;
const LEAST_GRID_COLUMNS = 5;

/** Gives {places, routes, width, height}: a corner by id, and the points of each edge in order. */
export function layOut(ids, edges) {
  const nodes = new Map(ids.map((id) => [id, vertex(NODE.height)]));
  const links = edges.map(({ from, to }) => [nodes.get(from), nodes.get(to)]);
  assignLayers([...nodes.values()], links);
  const chains = links.map(([from, to]) => connect(from, to));

  const groups = connectedGroups(nodes.values()).sort((a, b) => b.length - a.length);
  let top = 0;
  for (const group of groups.filter((each) => each.length > 1)) {
    top = arrange(group, top) + GROUP_GAP;
  }
  const all = [...nodes.values()];
  const layers = Math.max(0, ...all.map((node) => node.layer)) + 1;
  const columns = Math.min(Math.max(layers, LEAST_GRID_COLUMNS), 2 * LEAST_GRID_COLUMNS);
  groups
    .filter((group) => group.length === 1)
    .forEach(([node], i) => {
      node.layer = i % columns;
      node.y = top + NODE.height / 2 + Math.floor(i / columns) * (NODE.height + GAP_Y);
    });

  const corner = (node) => ({ x: node.layer * STEP_X, y: node.y - NODE.height / 2 });
  const ends = (node) => [0, NODE.width].map((dx) => ({ x: node.layer * STEP_X + dx, y: node.y }));
  return {
    places: new Map([...nodes].map(([id, node]) => [id, corner(node)])),
    routes: chains.map((chain) => chain.flatMap(ends).slice(1, -1)),
    width: Math.max(0, ...all.map((node) => corner(node).x + NODE.width)),
    height: Math.max(top - GROUP_GAP, ...all.map((node) => corner(node).y + NODE.height)),
  };
}

function vertex(height, layer = 0) {
  return { height, layer, y: 0, before: [], after: [] };
}

/** Each node goes right of all that it depends on. The edge that closes a cycle is passed over. */
function assignLayers(nodes, links) {
  const incoming = Map.groupBy(links, ([, to]) => to);
  const outgoing = Map.groupBy(links, ([from]) => from);
  const seen = new Set();
  const finished = new Set();
  const visit = (node) => {
    if (seen.has(node)) return;
    seen.add(node);
    for (const [from] of incoming.get(node) ?? []) {
      visit(from);
      if (finished.has(from)) node.layer = Math.max(node.layer, from.layer + 1);
    }
    finished.add(node);
  };
  nodes.forEach(visit);
  // A task that depends on nothing sits beside its first dependent, which keeps edges short.
  for (const [node, leaving] of outgoing) {
    if (!incoming.has(node)) node.layer = Math.min(...leaving.map(([, to]) => to.layer)) - 1;
  }
}

/** An edge gets a waypoint in each layer that it crosses, so it runs between the tasks there. */
function connect(from, to) {
  const chain = [from];
  for (let layer = from.layer + 1; layer < to.layer; layer++) chain.push(vertex(0, layer));
  chain.push(to);
  for (let i = 1; i < chain.length; i++) {
    chain[i - 1].after.push(chain[i]);
    chain[i].before.push(chain[i - 1]);
  }
  return chain;
}

function connectedGroups(nodes) {
  const seen = new Set();
  const groups = [];
  for (const start of nodes) {
    if (seen.has(start)) continue;
    const group = new Set([start]);
    for (const node of group) {
      seen.add(node);
      [...node.before, ...node.after].forEach((other) => group.add(other));
    }
    groups.push([...group]);
  }
  return groups;
}

/** Sweeps to and fro, drawing each node towards its neighbours. Gives the group's bottom. */
function arrange(group, top) {
  const layers = [...Map.groupBy(group, (node) => node.layer).values()];
  layers.sort((a, b) => a[0].layer - b[0].layer);
  layers.forEach((layer) => settle(layer, "before"));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    layers.toReversed().forEach((layer) => settle(layer, "after"));
    layers.forEach((layer) => settle(layer, "before"));
  }
  const shift = top - group.reduce((y, node) => Math.min(y, node.y - node.height / 2), Infinity);
  group.forEach((node) => (node.y += shift));
  return group.reduce((y, node) => Math.max(y, node.y + node.height / 2), top);
}

/** Puts a layer's nodes as near to their neighbours on one side as they can be without overlap. */
function settle(layer, side) {
  for (const node of layer) {
    const others = node[side];
    if (others.length > 0) node.y = others.reduce((sum, { y }) => sum + y, 0) / others.length;
  }
  layer.sort((a, b) => a.y - b.y);
  // Nodes that would overlap move as one block, which sits at the mean of their wishes.
  const blocks = [];
  let offset = 0;
  for (const node of layer) {
    node.offset = offset + node.height / 2;
    offset += node.height + GAP_Y;
    let block = { sum: node.y - node.offset, size: 1 };
    while (blocks.length > 0 && mean(blocks.at(-1)) > mean(block)) {
      const above = blocks.pop();
      block = { sum: above.sum + block.sum, size: above.size + block.size };
    }
    blocks.push(block);
  }
  const shifts = blocks.flatMap((block) => Array(block.size).fill(mean(block)));
  layer.forEach((node, i) => (node.y = Math.round(shifts[i] + node.offset)));
}

const mean = ({ sum, size }) => sum / size;
