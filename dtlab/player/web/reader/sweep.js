// @ts-check
// The way that a clicker takes along a picture's sliders.

/**
 * Each slider in turn goes from its start to its farther end, while any other rests at its start.
 * @param {{values: string[], start: number}[]} sliders
 * @returns {number[]} positions, counted as the boards are
 */
export function sweepOf(sliders) {
  const starts = sliders.map(({ start }) => start);
  const settings = sliders.flatMap(({ values, start }, index) => {
    const above = values.length - 1 - start;
    const [count, way] = above >= start ? [above, 1] : [start, -1];
    return Array.from({ length: count }, (_, at) => starts.with(index, start + way * (at + 1)));
  });
  return [starts, ...settings].map((stops) =>
    stops.reduce((position, stop, index) => position * sliders[index].values.length + stop, 0)
  );
}
