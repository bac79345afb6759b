// @ts-check
// A tree's nodes, and which of them a frame shows.

/** @typedef {Record<string, any> & {id: number, up: Node | undefined, children: Node[]}} Node */

export class Nodes {
  /** @param {any} spec with `nodes` as parallel lists, and maybe `order` and `cut_order` */
  constructor(spec) {
    const fields = Object.keys(spec.nodes);
    /** @type {Map<number, Node>} */
    this.byId = new Map();
    /** @type {Node[]} Parents come before their children. */
    this.all = spec.nodes.id.map((/** @type {number} */ id, /** @type {number} */ index) => {
      const up = this.byId.get(spec.nodes.parent[index]);
      /** @type {Node} */
      const node = { id, up, children: [], turn: index, cutTurn: Infinity };
      for (const field of fields) node[field] = spec.nodes[field][index];
      up?.children.push(node);
      this.byId.set(id, node);
      return node;
    });
    this.root = this.all[0];
    for (const [list, field] of [[spec.order, "turn"], [spec.cut_order, "cutTurn"]]) {
      list?.forEach((/** @type {number} */ id, /** @type {number} */ turn) => {
        const node = this.byId.get(id);
        if (node) node[field] = turn;
      });
    }
  }

  /** Mark each node as shown, decided, cut or faded. @param {any} frame */
  update({ upto = Infinity, cuts = 0, hide_cut = false }) {
    for (const node of this.all) {
      node.shown = !node.up || (node.up.shown && node.up.decided && !(hide_cut && node.up.cut));
      node.decided = node.turn < upto;
      node.faded = Boolean(node.up && (node.up.faded || node.up.cut));
      node.cut = node.cutTurn < cuts;
      node.open = node.decided && !node.cut && node.children.length > 0;
    }
  }

  /** A node and all above it. @param {number | undefined} id */
  lineage(id) {
    const line = new Set();
    for (let node = this.byId.get(id ?? -1); node; node = node.up) line.add(node);
    return /** @type {Set<Node>} */ (line);
  }
}

/** @type {WeakMap<object, Nodes>} */
const built = new WeakMap();

/** @param {any} spec */
export function nodesOf(spec) {
  if (!built.has(spec.nodes)) built.set(spec.nodes, new Nodes(spec));
  const nodes = /** @type {Nodes} */ (built.get(spec.nodes));
  nodes.update(spec);
  return nodes;
}
