// @ts-check
// Part of a tree's layout, without the room that was kept for its other nodes.

/** @import { Layout } from "#types" */

/** @param {Layout} layout @param {Map<number, number>} widths of the cards to keep @returns {Layout} */
export function excerpt(layout, widths) {
  const kept = layout.nodes.flatMap((id, i) => {
    const width = widths.get(id);
    return width ? [{ id, x: layout.x[i], y: layout.y[i], half: width / 2 }] : [];
  });
  if (kept.length === layout.nodes.length || !kept.length) return layout;
  const left = Math.min(...kept.map(({ x, half }) => x - half));
  const top = kept[0].y - layout.y[0];
  return {
    nodes: kept.map(({ id }) => id),
    x: kept.map(({ x }) => x - left),
    y: kept.map(({ y }) => y - top),
    width: Math.max(...kept.map(({ x, half }) => x + half)) - left,
    height: Math.max(...kept.map(({ y }) => y)) - top + layout.y[0],
  };
}
