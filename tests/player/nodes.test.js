import assert from "node:assert/strict";
import { nodesOf } from "../../dtlab/player/web/panels/nodes.js";

// The root has children 1 and 2, and 1 has children 3 and 4.
const tree = () => ({ nodes: { id: [0, 1, 2, 3, 4], parent: [-1, 0, 0, 1, 1] } });
const where = (spec, state) => nodesOf(spec).all.filter((node) => node[state]).map(({ id }) => id);

Deno.test("a node is shown once its parent is decided", () => {
  assert.deepEqual(where({ ...tree(), upto: 0 }, "shown"), [0]);
  assert.deepEqual(where({ ...tree(), upto: 1 }, "shown"), [0, 1, 2]);
  assert.deepEqual(where({ ...tree(), upto: 2, order: [0, 2, 1, 3, 4] }, "shown"), [0, 1, 2]);
  assert.deepEqual(where(tree(), "open"), [0, 1]);
});

Deno.test("what lies under a cut fades, or is hidden", () => {
  const cut = { ...tree(), cut_order: [1, 0], cuts: 1 };
  assert.deepEqual(where(cut, "faded"), [3, 4]);
  assert.deepEqual(where({ ...cut, hide_cut: true }, "shown"), [0, 1, 2]);
  assert.deepEqual(where({ ...cut, cuts: 0 }, "faded"), []);
});

Deno.test("a lineage runs from a node up to the root", () => {
  assert.deepEqual([...nodesOf(tree()).lineage(4)].map(({ id }) => id), [4, 1, 0]);
  assert.equal(nodesOf(tree()).lineage(undefined).size, 0);
});
