// @ts-check
// Which rectangles a pair of axes shows. Python has already worked out what each node covers.

/** @import { RegionColumns, Stretch } from "#types" */
/** @import { Nodes, RegionNode } from "./nodes.js" */

/** @typedef {{node: RegionNode, across?: Stretch, up?: Stretch}} Region */

/**
 * Where the tree asks about another column, only one branch can be drawn: the one towards the
 * node in focus, or else the heaviest.
 * @param {Nodes<RegionColumns>} nodes @param {(number | null)[]} pair @param {Set<RegionNode>} focus
 */
export function slice(nodes, pair, focus) {
  /** @type {Region[]} */
  const every = [{ node: nodes.root, across: undefined, up: undefined }];
  const leftOut = new Set();
  for (const region of every) {
    const { node } = region;
    if (!node.open) continue;
    const side = ["across", "up"][pair.indexOf(node.column)];
    if (side) {
      every.push(
        ...node.children.map((child) => ({ ...region, node: child, [side]: child.stretch })),
      );
    } else {
      const heaviest = node.children.reduce((a, b) => b.weight > a.weight ? b : a);
      const taken = node.children.find((child) => focus.has(child)) ?? heaviest;
      leftOut.add(taken.way || "…");
      every.push({ ...region, node: taken });
    }
  }
  return { every, leaves: every.filter(({ node }) => !node.open), leftOut: [...leftOut] };
}

/**
 * A region's rectangles, each as left, top, width and height.
 * @param {Region} region @param {import("./plane.js").Scale} x @param {import("./plane.js").Scale} y
 * @returns {[number, number, number, number][]}
 */
export function rectangles(region, x, y) {
  return x.spans(region.across).flatMap(([left, right]) =>
    y.spans(region.up).map((
      [bottom, top],
    ) => /** @type {[number, number, number, number]} */ ([left, top, right - left, bottom - top]))
  );
}
