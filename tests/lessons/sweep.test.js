import assert from "node:assert/strict";
import { sweepOf } from "../../dtlab/player/web/reader/sweep.js";

const slider = (count, start) => ({ values: Array(count).fill(""), start });

Deno.test("a slider is swept to its farther end, and upwards from the middle", () => {
  assert.deepEqual(sweepOf([]), [0]);
  assert.deepEqual(sweepOf([slider(4, 0)]), [0, 1, 2, 3]);
  assert.deepEqual(sweepOf([slider(4, 2)]), [2, 1, 0]);
  assert.deepEqual(sweepOf([slider(5, 2)]), [2, 3, 4]);
});

Deno.test("the second slider is swept with the first back at its start", () => {
  const settings = sweepOf([slider(3, 2), slider(4, 1)]).map((at) => [Math.floor(at / 4), at % 4]);
  assert.deepEqual(settings, [[2, 1], [1, 1], [0, 1], [2, 2], [2, 3]]);
});
