import assert from "node:assert/strict";
import { Camera, chooseChapter, spread, wholeScale } from "../../dtlab/player/web/panels/camera.js";
import { excerpt } from "../../dtlab/player/web/panels/excerpt.js";
import { edgeRoute, pointAlong } from "../../dtlab/player/web/panels/motion.js";
import { identities, newlySplit } from "../../dtlab/player/web/panels/parting.js";
import { pileUp } from "../../dtlab/player/web/panels/piles.js";

const CARD = [80, 48];
const STUMP = { nodes: [0, 1, 2], x: [83, 40, 126], y: [24, 116, 116], width: 166, height: 140 };
const PHONE = { width: 368, height: 300 };

Deno.test("a small tree fills any panel, and is never cropped", () => {
  for (const view of [PHONE, { width: 800, height: 490 }, { width: 3800, height: 2000 }]) {
    const scale = wholeScale(STUMP, view, 1);
    const roomy = spread(STUMP, view, scale);
    const camera = new Camera();
    camera.frame(roomy, view, scale, CARD);
    const [left, top] = camera.toScreen(roomy.x[1] - 40, 0);
    const [right, bottom] = camera.toScreen(roomy.x[2] + 40, roomy.y[2] + 24);
    assert.ok(camera.showsCards && left >= 0 && top >= 0);
    assert.ok(right <= view.width && bottom <= view.height && bottom - top > 0.9 * view.height);
  }
});

Deno.test("a tree of depth 3 is shown whole in a panel that is a little short of it", () => {
  const whole = { ...STUMP, nodes: [...Array(15).keys()], width: 682, height: 273 };
  const view = { width: 700, height: 262 };
  const scale = wholeScale(whole, view, 1.08);
  assert.ok(scale > 0 && scale * whole.height <= view.height);
  assert.equal(wholeScale(whole, PHONE, 1.08), 0);
});

Deno.test("a phone gets the chapter that fits it, made smaller if none does", () => {
  const [wide, family] = [{ ...STUMP, width: 690 }, { ...STUMP, width: 400 }];
  assert.equal(chooseChapter([wide, STUMP], PHONE, 1).layout, STUMP);
  assert.equal(chooseChapter([wide, STUMP], { width: 720, height: 300 }, 1).layout, wide);
  assert.ok(chooseChapter([wide, family], PHONE, 1).scale * family.width <= PHONE.width);
});

Deno.test("a low panel gets a chapter that it need not crop, and no tree gets tiny type", () => {
  const [tall, low] = [{ ...STUMP, width: 330, height: 273 }, { width: 368, height: 200 }];
  assert.equal(chooseChapter([tall, STUMP], low, 1).layout, STUMP);
  assert.equal(wholeScale(tall, low, 1), 0);
  assert.equal(wholeScale(tall, { width: 500, height: 380 }, 1.52), 0);
});

Deno.test("an excerpt keeps its cards' places, and no room for others", () => {
  const whole = {
    nodes: [0, 1, 2, 3, 4],
    x: [150, 40, 260, 200, 320],
    y: [24, 99, 99, 174, 174],
    width: 360,
    height: 198,
  };
  const part = excerpt(whole, new Map([[2, 100], [3, 80], [4, 80]]));
  assert.deepEqual(part, {
    nodes: [2, 3, 4],
    x: [100, 40, 160],
    y: [24, 99, 99],
    width: 200,
    height: 123,
  });
});

Deno.test("a projector gets a chapter in large type before a whole tree in small", () => {
  const whole = { ...STUMP, nodes: [...Array(21).keys()], width: 600, height: 480 };
  const [middle, view] = [{ ...STUMP, width: 560, height: 273 }, { width: 620, height: 520 }];
  assert.ok(wholeScale(whole, view, 1) > 0);
  assert.equal(wholeScale(whole, view, 1.52), 0);
  assert.ok(chooseChapter([middle, STUMP], view, 1.52).scale >= 1.5);
});

Deno.test("zooming in on dots ends in cards, which are not distorted", () => {
  const camera = new Camera();
  const seen = [];
  for (; !camera.atLargest; camera.zoom *= 1.5) {
    camera.frame({ width: 9000, height: 900 }, PHONE, 0, CARD);
    seen.push(camera.showsCards);
    if (camera.showsCards) assert.equal(camera.scale[0], camera.scale[1]);
  }
  assert.deepEqual([seen[0], seen.at(-1)], [false, true]);
});

Deno.test("rows part only when a step adds a few splits and takes none away", () => {
  const [a, b, c, ...more] = [..."abcdefgh"].map((question) => ({ question, detail: "" }));
  assert.deepEqual(newlySplit(identities([a]), [a, b]), [b]);
  assert.deepEqual(newlySplit(undefined, [a]), []);
  assert.deepEqual(newlySplit(identities([a, b]), [a]), []);
  assert.deepEqual(newlySplit(identities([a, b]), [a, c]), []);
  assert.deepEqual(newlySplit(identities([a]), [a, ...more]), []);
});

Deno.test("a mark keeps to its route, at an even speed", () => {
  const route = [[0, 0], [0, 0], [30, 0], [30, 10]];
  const points = [-1, 0.5, 0.875, 2].map((share) => pointAlong(route, share));
  assert.deepEqual(points, [[0, 0], [20, 0], [30, 5], [30, 10]]);
  const edge = edgeRoute({ x: 0, y: 0 }, { x: 50, y: 80 }, 0);
  assert.deepEqual([edge[0], edge.at(-1)], [[0, 0], [50, 80]]);
});

Deno.test("under many leaves, fallen rows make one heap of large marks on each shelf", () => {
  const under = Array.from({ length: 100 }, (_, row) => 10 + 14 * (row % 50));
  const right = under.map((_, row) => row % 4 > 0);
  const { seats, pitch } = pileUp(under, right, 720, 120, 20);
  assert.equal(pitch, 20);
  assert.equal(new Set(seats.map((seat, row) => `${seat} ${right[row]}`)).size, 100);
});

Deno.test("every fallen row has a seat of its own, nearest to its own leaf, within the shelves", () => {
  const leaves = [40, 120, 330];
  for (const count of [1, 12, 250]) {
    const under = Array.from({ length: count }, (_, row) => leaves[row * row % 7 % 3]);
    const right = under.map((_, row) => row % 5 > 0);
    const { seats, heights, pitch } = pileUp(under, right, 368, 60, 18);
    assert.equal(new Set(seats.map((seat, row) => `${seat} ${right[row]}`)).size, count);
    assert.ok(heights[0] + heights[1] <= 60 + 2 * pitch);
    seats.forEach(([x, up], row) => {
      const nearest = Math.min(...under.map((leaf) => Math.abs(leaf - x)));
      assert.equal(Math.abs(under[row] - x), nearest);
      assert.ok(x > 0 && x < 368 && up < heights[right[row] ? 0 : 1]);
    });
  }
});
