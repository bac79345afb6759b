import assert from "node:assert/strict";
import { unpack } from "../../dtlab/player/web/core/unpack.js";
import { ticksOf } from "../../dtlab/player/web/panels/axes.js";
import { nodesOf } from "../../dtlab/player/web/panels/nodes.js";
import { Scale } from "../../dtlab/player/web/panels/plane.js";
import { rowsUnder } from "../../dtlab/player/web/panels/points.js";
import { rectangles, slice } from "../../dtlab/player/web/panels/regions.js";

// The root cuts column 0 at 4. Its right child asks about column 2.
const SPEC = {
  nodes: {
    id: [0, 1, 2, 3, 4],
    parent: [-1, 0, 0, 2, 2],
    column: [0, -1, 2, -1, -1],
    weight: [10, 4, 6, 2, 4],
    way: ["", "", "", "z ≤ 1", "z > 1"],
    stretch: [null, [[[0, 4]], false], [[[4, 10]], false], [[[0, 1]], false], [[[1, 10]], false]],
  },
  ink: [0, 0, 0],
  visits: { row: [0, 1, 2, 2], node: [1, 3, 1, 4] },
};

Deno.test("the regions tile the plane, following the heavier branch of a column off the axes", () => {
  const nodes = nodesOf(SPEC);
  const { leaves, leftOut } = slice(nodes, [0, 1], new Set());
  const [x, y] = [new Scale({ range: [0, 10] }, 0, 100), new Scale({ range: [0, 10] }, 50, 0)];
  assert.deepEqual(leaves.flatMap((leaf) => rectangles(leaf, x, y)), [[0, 0, 40, 50], [
    40,
    0,
    60,
    50,
  ]]);
  assert.deepEqual(leftOut, ["z > 1"]);
  assert.deepEqual(slice(nodes, [0, 1], nodes.lineage(3)).leftOut, ["z ≤ 1"]);
});

Deno.test("a shared row is under every node that it reaches", () => {
  const { byId } = nodesOf(SPEC);
  assert.deepEqual([...rowsUnder(SPEC, [byId.get(1)])], [1, 0, 1]);
  assert.deepEqual([...rowsUnder(SPEC, [byId.get(2)])], [0, 1, 1]);
});

Deno.test("a missing value lies past the end of its axis", () => {
  const scale = new Scale({ range: [2, 6], missingLabel: "missing" }, 10, 210);
  assert.ok(scale.at(6) < scale.at(Infinity) && scale.at(Infinity) < 210);
  assert.equal(scale.valueAt(scale.at(3)), 3);
});

Deno.test("ticks are round, and whole on an axis of whole numbers", () => {
  const texts = (axis) => ticksOf(axis, 5).map(({ text }) => text);
  assert.deepEqual(texts({ range: [-0.12, 0.35] }), ["−0.1", "0", "0.1", "0.2", "0.3"]);
  assert.deepEqual(texts({ range: [0.9, 2.1], whole: true }), ["1", "2"]);
});

Deno.test("packed arrays are unpacked wherever they lie", () => {
  const { rows } = unpack(JSON.stringify({ rows: [{ ink: { packed: "i2", bytes: "AQD+/w==" } }] }));
  assert.deepEqual(rows[0].ink, Int16Array.of(1, -2));
});
