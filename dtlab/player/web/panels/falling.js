// @ts-check
// Rows fall through a finished tree along the paths that player/falling_rows.py worked out.

import { make } from "../core/markup.js";
import { amount } from "../core/numbers.js";
import { Clock, edgeRoute, pointAlong } from "./motion.js";
import { pileUp } from "./piles.js";
import { wipe } from "./plane.js";
import { stamp } from "./points.js";

/** @import { FallingRows } from "#types" */
/** @import { TreeView } from "./tree.js" */

const FALL = 1500, LONGEST = 5500, APART = 550; // milliseconds
const SHELVES = 0.34; // their share of the panel's height
const EDGE = 4; // pixels around a shelf's piles

export class Falling {
  /** @param {TreeView} tree */
  constructor(tree) {
    this.tree = tree;
    this.canvas = tree.stage.appendChild(make("canvas.moving", { "aria-hidden": true }));
    this.counts = [make("b.good"), make("b.bad")];
    this.shelves = this.counts.map((count) => tree.stage.appendChild(make(".shelf", {}, count)));
    this.result = make("span", { role: "status" });
    this.replay = make("button", { type: "button" });
    this.replay.onclick = () => this.drop();
    this.foot = tree.host.foot.appendChild(make(".fallen", {}, this.replay, this.result));
    this.clock = new Clock(() => this.paint());
    /** @type {{route: number[][], ink: number}[]} In pixels. */
    this.marks = [];
    this.radius = 0;
    // They wait until they can be seen. A later change of the tree shows its piles at once.
    this.clock.time = 0;
    this.watcher = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) this.drop();
    }, { threshold: 0.4 });
    this.watcher.observe(tree.stage);
  }

  get rows() {
    return /** @type {FallingRows} */ (this.tree.spec.falling);
  }

  /** The height that the shelves take from the tree. */
  get height() {
    return Math.round(this.tree.host.height * SHELVES);
  }

  drop() {
    this.watcher.disconnect();
    this.clock.start(this.setsOff(this.rows.paths.length - 1) + FALL);
    this.paint();
  }

  /** The first few fall one by one, and the rest ever faster. @param {number} row */
  setsOff(row) {
    const last = Math.max(1, this.rows.paths.length - 1);
    return Math.min(LONGEST, APART * last) * (row / last) ** (last > 10 ? 0.5 : 1);
  }

  /** Called whenever the tree has been drawn. */
  arrange() {
    const { rows, tree: { camera, placed, host, spec } } = this;
    const where = new Map(placed.map((each) => [each.node.id, each]));
    const card = camera.showsCards ? spec.size.height : 0;
    // Of a huge tree only the upper part is drawn.
    const ways = rows.paths.map((path) => path.flatMap((id) => where.get(id) ?? []));
    const routes = ways.map((way) =>
      [
        [way[0].x, way[0].y - card / 2],
        ...way.slice(1).flatMap((to, i) => edgeRoute(way[i], to, card)),
        [way[way.length - 1].x, way[way.length - 1].y + card / 2],
      ].map(([x, y]) => camera.toScreen(x, y))
    );
    const under = routes.map((route) => route[route.length - 1][0]);
    const line = Math.round(host.theme.size * 1.35);
    const room = this.height - 2 * (line + 2 * EDGE);
    const piles = pileUp(under, rows.right, host.width, room, Math.round(host.theme.size * 1.5));
    const spare = (room - piles.heights[0] - piles.heights[1]) / 2;
    let top = host.height - this.height;
    const floors = this.shelves.map((shelf, index) => {
      const height = line + EDGE + piles.heights[index] + spare;
      shelf.style.cssText = `top:${top + EDGE}px;height:${height}px;font-size:${host.theme.size}px`;
      return top += height + EDGE;
    });
    this.radius = piles.pitch * 0.42;
    this.marks = routes.map((route, row) => {
      const [x, up] = piles.seats[row];
      const seat = [x, floors[rows.right[row] ? 0 : 1] - up - 2];
      return {
        route: [...route, [under[row], host.height - this.height], seat],
        ink: rows.ink[row],
      };
    });
    this.replay.textContent = rows.replay;
    this.paint();
  }

  paint() {
    const { rows, tree: { host, spec }, clock: { time } } = this;
    const { paper, quiet } = host.theme.colours;
    const pen = wipe(this.canvas, host.width, host.height);
    Object.assign(pen, { strokeStyle: quiet, globalAlpha: 0.5 }).setLineDash([2, 4]);
    pen.beginPath();
    for (const { route } of new Map(this.marks.map((m) => [m.route.at(-2)?.[0], m])).values()) {
      for (const [i, [x, y]] of route.slice(-3, -1).entries()) pen[i ? "lineTo" : "moveTo"](x, y);
    }
    pen.stroke();
    pen.globalAlpha = 1;
    let landed = 0;
    this.marks.forEach(({ route, ink }, row) => {
      const share = (time - this.setsOff(row)) / FALL;
      if (share <= 0) return;
      if (share >= 1) landed++;
      const [x, y] = share >= 1 ? route[route.length - 1] : pointAlong(route, share);
      const radius = share >= 1 ? this.radius : Math.max(this.radius, host.theme.size * 0.4);
      const image = stamp(spec.inks[ink], radius, paper);
      const size = image.width / window.devicePixelRatio;
      pen.drawImage(image, x - size / 2, y - size / 2, size, size);
    });
    const right = rows.rightSoFar[landed];
    this.counts[0].textContent = `✓ ${rows.piles[0]}: ${amount(right)}`;
    this.counts[1].textContent = `✗ ${rows.piles[1]}: ${amount(landed - right)}`;
    // It keeps its room while hidden, so that the tree does not move when the last row lands.
    if (this.result.textContent !== rows.result) this.result.textContent = rows.result;
    this.result.style.visibility = this.clock.running ? "hidden" : "";
    this.foot.dataset.landed = String(landed);
  }

  remove() {
    this.clock.stop();
    this.watcher.disconnect();
    for (const part of [this.canvas, this.foot, ...this.shelves]) part.remove();
  }
}
