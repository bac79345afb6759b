// @ts-check
// When a step splits a node, its rows part and travel to its children.

import { make } from "../core/markup.js";
import { Clock, edgeRoute, pointAlong } from "./motion.js";
import { wipe } from "./plane.js";
import { jitter, stamp } from "./points.js";

/** @import { Placed } from "./cards.js" */
/** @import { CardNode } from "./nodes.js" */
/** @import { TreeView } from "./tree.js" */

// In milliseconds. The whole is shorter than a step of the player.
const WAIT = 220, STAGGER = 330, TRAVEL = 520, REST = 120, FADE = 160;
const MOST_SPLITS = 4; // more at once is a jump, and not a step

/** @param {CardNode} node Node numbers change when a tree is rebuilt; this does not. */
const identity = (node) => `${node.question}\n${node.detail}`;

/**
 * The nodes that were just split, if nothing else changed.
 * @param {Set<string> | undefined} before @param {CardNode[]} open
 */
export function newlySplit(before, open) {
  if (!before) return [];
  const added = open.filter((node) => !before.has(identity(node)));
  const kept = new Set(open.map(identity)).size - new Set(added.map(identity)).size;
  return kept === before.size && added.length <= MOST_SPLITS ? added : [];
}

/** @param {CardNode[]} open */
export function identities(open) {
  return new Set(open.map(identity));
}

export class Parting {
  /** @param {TreeView} tree */
  constructor(tree) {
    this.tree = tree;
    this.canvas = tree.stage.appendChild(make("canvas.moving", { "aria-hidden": true }));
    this.canvas.hidden = true;
    this.clock = new Clock(() => this.paint());
    /** @type {Set<string> | undefined} */
    this.open = undefined;
    /** @type {CardNode[]} */
    this.splitting = [];
  }

  /** Called at every showing of the tree. */
  follow() {
    const { nodes, spec } = this.tree;
    const open = nodes.all.filter((node) => node.open && node.shown && !node.faded);
    const [before, now] = [this.open, identities(open)];
    const added = spec.travellers ? newlySplit(before, open) : [];
    this.open = now;
    const unchanged = before?.size === now.size && this.splitting.every((n) => open.includes(n));
    if (!added.length && unchanged) return;
    this.splitting = added;
    this.canvas.hidden = true;
    if (added.length) this.clock.start(WAIT + STAGGER + TRAVEL + REST + FADE);
    else this.clock.stop();
  }

  paint() {
    const { host, camera, placed } = this.tree;
    this.canvas.hidden = !this.clock.running || !camera.showsCards;
    if (this.canvas.hidden) return;
    const pen = wipe(this.canvas, host.width, host.height);
    const left = WAIT + STAGGER + TRAVEL + REST + FADE - this.clock.time;
    pen.globalAlpha = Math.min(1, this.clock.time / FADE, left / FADE);
    for (const from of placed.filter(({ node }) => this.splitting.includes(node))) {
      const marks = placed.filter(({ node }) => node.up === from.node).flatMap((to) =>
        this.marks(to)
      );
      marks.sort((a, b) => a.lot - b.lot).forEach((mark, turn) => {
        this.paintMark(pen, from, mark, (turn + 0.5) / marks.length);
      });
    }
  }

  /** The marks that travel to a child, class by class. @param {Placed} to */
  marks(to) {
    const { spec: { travellers }, nodes } = this.tree;
    const { node } = to;
    const kinds = node.bar.length || 1;
    const first = nodes.all.indexOf(node) * kinds;
    const inks = [...travellers?.slice(first, first + kinds) ?? []]
      .flatMap((count, k) => Array(count).fill(node.bar.length ? k : node.ink));
    return inks.map((ink, i) => ({
      to,
      ink,
      seat: (i + 0.5) / inks.length,
      lot: jitter(i, node.id),
    }));
  }

  /**
   * A mark waits, among the others, under its node, and ends on the child's bar.
   * @param {CanvasRenderingContext2D} pen @param {Placed} from
   * @param {ReturnType<Parting["marks"]>[0]} mark @param {number} turn from 0 to 1
   */
  paintMark(pen, from, { to, ink, seat, lot }, turn) {
    const { spec, camera, host } = this.tree;
    const { height } = spec.size;
    const seatOn = (/** @type {Placed} */ { node, x, y }, /** @type {number} */ share) => [
      x + (share - 0.5) * (node.span - 14),
      y + height / 2 - 6 + jitter(lot * 1e6, 1) * 8,
    ];
    const route = [seatOn(from, turn), ...edgeRoute(from, to, height), seatOn(to, seat)];
    const [x, y] = pointAlong(route, (this.clock.time - WAIT - STAGGER * turn) / TRAVEL);
    const image = stamp(
      spec.inks[ink],
      Math.round(3.6 * camera.scale[0]),
      host.theme.colours.paper,
    );
    const size = image.width / window.devicePixelRatio;
    const [across, down] = camera.toScreen(x, y);
    pen.drawImage(image, across - size / 2, down - size / 2, size, size);
  }
}
