// @ts-check
// A tree from afar: its shape, with a mark for each leaf. Also serves as the map of a close-up.

import { wipe } from "./plane.js";
import { stamp } from "./points.js";

/** @typedef {import("./cards.js").Placed} Placed */

/**
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height
 * @param {Placed[]} placed in pixels
 * @param {import("#types").TreeSpec} spec @param {import("../core/theme.js").Theme} theme
 * @param {{radius: number, strong: Set<number>, ringed: (number | undefined)[], labelRoom?: number}} look
 */
export function drawDots(canvas, width, height, placed, spec, theme, look) {
  const pen = wipe(canvas, width, height);
  const { accent, bad, paper, quiet } = theme.colours;
  const where = new Map(placed.map((each) => [each.node, each]));
  const { radius } = look;
  pen.lineCap = "round";
  for (const { node, x, y } of placed) {
    const from = node.up && where.get(node.up);
    if (!from) continue;
    const strong = look.strong.has(node.id);
    pen.globalAlpha = node.faded ? 0.15 : strong ? 1 : 0.5;
    Object.assign(pen, {
      strokeStyle: strong ? accent : quiet,
      lineWidth: 0.8 + radius * 1.4 * node.width,
    });
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.bezierCurveTo(from.x, (from.y + y) / 2, x, (from.y + y) / 2, x, y);
    pen.stroke();
  }
  const ring = (
    /** @type {Placed} */ { x, y },
    /** @type {string} */ colour,
    /** @type {number} */ gap,
  ) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: gap > 3 ? 2 : 1.3 });
    pen.beginPath();
    pen.arc(x, y, radius + gap, 0, 2 * Math.PI);
    pen.stroke();
  };
  const marked = new Set(look.labelRoom === undefined ? [] : spec.marked);
  for (const each of placed) {
    const { node, x, y } = each;
    pen.globalAlpha = node.faded ? 0.2 : 1;
    if (node.decided && (!node.question || node.cut)) {
      const image = stamp(spec.inks[node.ink], radius, paper);
      const size = image.width / window.devicePixelRatio;
      pen.drawImage(image, x - size / 2, y - size / 2, size, size);
    } else if (!node.decided || !where.has(node.children[0])) ring(each, quiet, -1);
    if (marked.has(node.id)) ring(each, bad, 2.5);
    if (look.ringed.includes(node.id)) ring(each, accent, 4);
  }
  pen.globalAlpha = 1;
  if (look.labelRoom) label(pen, placed, width, theme, look.labelRoom);
}

/** Write the questions that have room. @param {CanvasRenderingContext2D} pen @param {Placed[]} placed
 * @param {number} width @param {import("../core/theme.js").Theme} theme @param {number} levelHeight */
function label(pen, placed, width, theme, levelHeight) {
  const height = theme.size + 4;
  if (levelHeight < 1.5 * height) return;
  Object.assign(pen, {
    font: `${theme.size}px ${theme.font}`,
    textAlign: "center",
    textBaseline: "middle",
  });
  const rows = Map.groupBy(placed, ({ y }) => Math.round(y));
  for (const row of rows.values()) {
    row.forEach(({ node, x, y }, index) => {
      if (node.faded) return;
      const apart = [row[index - 1], row[index + 1]].map((other) =>
        other ? Math.abs(other.x - x) : Infinity
      );
      const [edgeWidth, above] = [pen.measureText(node.edge).width + 4, y - height - 2];
      const near = Math.min(...apart.map((gap) => gap - 2), width);
      // A label at the panel's side is moved in, if that is by little.
      const inside = (/** @type {number} */ half) =>
        Math.max(half + 1, Math.min(x, width - half - 1));
      if (
        node.edge && levelHeight > 2.8 * height &&
        edgeWidth + 2 * Math.abs(inside(edgeWidth / 2) - x) < near
      ) {
        pen.fillStyle = theme.colours.paper;
        pen.fillRect(
          inside(edgeWidth / 2) - edgeWidth / 2,
          above - theme.size / 2,
          edgeWidth,
          theme.size,
        );
        pen.fillStyle = theme.colours.quiet;
        pen.fillText(node.edge, inside(edgeWidth / 2), above);
      }
      if (!node.open) return;
      const half = pen.measureText(node.question).width / 2 + 4;
      const room = [row[index - 1], row[index + 1]].map((other) =>
        other
          ? Math.abs(other.x - x) / (other.node.open ? 2 : 1) - (other.node.open ? 2 : 10)
          : Infinity
      );
      const middle = inside(half);
      if (half + Math.abs(middle - x) > Math.min(...room, 1.5 * half)) return;
      Object.assign(pen, {
        fillStyle: theme.colours.paper,
        strokeStyle: theme.colours.line,
        lineWidth: 1,
      });
      pen.beginPath();
      pen.roundRect(middle - half, y - height / 2, half * 2, height, 4);
      pen.fill();
      pen.stroke();
      pen.fillStyle = theme.colours.ink;
      pen.fillText(node.question, middle, y + 1);
    });
  }
}
