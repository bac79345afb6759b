// @ts-check
// A tree's nodes, and which of them a frame shows.

/** @import { CardColumns, RegionColumns, TreeShapeOptions } from "#types" */

/**
 * @typedef {{id: number[], parent: number[]}} Columns Parallel lists, with an entry for each node.
 * @typedef {Record<"shown" | "decided" | "faded" | "cut" | "open", boolean>} States
 */

/**
 * @template {Columns} Listed
 * @typedef {{[Name in keyof Listed]: Listed[Name] extends (infer Entry)[] ? Entry : never} & States
 *   & {id: number, up?: Linked<Listed>, children: Linked<Listed>[], turn: number, cutTurn: number}} Linked
 */

/** @typedef {Linked<CardColumns>} CardNode */
/** @typedef {Linked<RegionColumns>} RegionNode */

/** @template {Columns} Listed */
export class Nodes {
  /** @param {TreeShapeOptions & {nodes: Listed}} spec */
  constructor({ nodes, order, cut_order }) {
    const columns = Object.entries(nodes);
    /** @type {Map<number, Linked<Listed>>} */
    this.byId = new Map();
    /** Parents come before their children. */
    this.all = nodes.id.map((id, index) => {
      const up = this.byId.get(nodes.parent[index]);
      /** @type {Record<string, unknown>} */
      const entries = { up, children: [], turn: index, cutTurn: Infinity };
      for (const [name, column] of columns) entries[name] = column[index];
      const node = /** @type {Linked<Listed>} */ (entries);
      up?.children.push(node);
      this.byId.set(id, node);
      return node;
    });
    this.root = this.all[0];
    order?.forEach((id, turn) => Object.assign(this.byId.get(id) ?? {}, { turn }));
    cut_order?.forEach((id, cutTurn) => Object.assign(this.byId.get(id) ?? {}, { cutTurn }));
  }

  /** Mark each node as shown, decided, cut or faded. @param {TreeShapeOptions} frame */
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
    return /** @type {Set<Linked<Listed>>} */ (line);
  }
}

/** @type {WeakMap<object, unknown>} */
const built = new WeakMap();

/** @template {Columns} Listed @param {TreeShapeOptions & {nodes: Listed}} spec */
export function nodesOf(spec) {
  if (!built.has(spec.nodes)) built.set(spec.nodes, new Nodes(spec));
  const nodes = /** @type {Nodes<Listed>} */ (built.get(spec.nodes));
  nodes.update(spec);
  return nodes;
}
