// @ts-check
// Where fallen rows come to rest: under their leaves, on one shelf if right and another if wrong.

const WIDEST = 12; // marks side by side in a pile
const WIDEST_HEAP = 25;
const MOST_PILES = 12; // more would need marks too small to count, so each shelf has one heap

/**
 * @typedef {object} Piles
 * @property {number} pitch from one mark to the next
 * @property {number[]} heights of the tallest right pile, and of the tallest wrong one
 * @property {number[][]} seats for each row: across, and up from its shelf
 */

/**
 * The largest marks with which both shelves fit a height.
 * @param {number[]} under where each row's leaf is @param {boolean[]} right
 * @param {number} width @param {number} height @param {number} largest
 * @returns {Piles}
 */
export function pileUp(under, right, width, height, largest) {
  const isHeap = new Set(under).size > MOST_PILES;
  if (isHeap) under = under.map(() => width / 2);
  const widest = isHeap ? WIDEST_HEAP : WIDEST;
  const columns = [...new Set(under)].sort((a, b) => a - b);
  const room = new Map(columns.map((x, i) => {
    const before = x - (columns[i - 1] ?? -x);
    const after = (columns[i + 1] ?? 2 * width - x) - x;
    return [x, Math.min(before, after)];
  }));
  for (let pitch = largest;; pitch--) {
    const piled = [new Map(), new Map()];
    const heights = [1, 1]; // in marks
    const seats = under.map((x, row) => {
      const shelf = right[row] ? 0 : 1;
      const wide = Math.max(1, Math.min(widest, Math.floor((room.get(x) ?? 0) / pitch - 0.7)));
      const place = piled[shelf].get(x) ?? 0;
      piled[shelf].set(x, place + 1);
      const [layer, turn] = [Math.floor(place / wide), place % wide];
      heights[shelf] = Math.max(heights[shelf], layer + 1);
      // A layer fills from its middle outwards.
      const side = (turn % 2 ? 1 : -1) * Math.ceil(turn / 2) - (wide % 2 ? 0 : 0.5);
      return [x + side * pitch, layer];
    });
    const layers = heights[0] + heights[1];
    if (layers * pitch > height && pitch > 6) continue;
    const rise = Math.min(pitch, height / layers); // past the smallest size, marks overlap
    return {
      pitch,
      heights: heights.map((count) => (count - 1) * rise + pitch),
      seats: seats.map(([x, layer]) => [x, layer * rise + pitch / 2]),
    };
  }
}
