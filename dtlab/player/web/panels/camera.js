// @ts-check
// Which layout of a tree a panel shows, how large, and where it has been panned to.

/** @import { Layout } from "#types" */

const PAD = 8;
const DOT_PAD = 14;
const LARGEST = 2.5;
const USUAL_FIT = 1.45;
const STUMP_HEIGHT = 170; // a node and its children, with a margin
const CHAPTER = { width: 700, height: 273 };
const MOST_SPREAD = [1.6, 2.2]; // across and down
// Cards below full size are better than a small tree that is cropped. Their type shrinks less.
const SMALLEST = 0.8;
const SMALL_TREE = 15; // nodes, as in a full tree of the default depth
const PAGE_MARGINS = 24; // on a phone
const PROJECTED = 1.5; // the scale of 18 px type, the least that the back of a room can read

/** @typedef {{width: number, height: number}} Size */

/** The scale at which a layout just fits. @param {Size} layout @param {Size} view */
function fitOf(layout, view) {
  return Math.min((view.width - PAD) / layout.width, (view.height - PAD) / layout.height);
}

/** The least scale at which cards can be read. @param {number} wanted */
function smallest(wanted) {
  return wanted >= PROJECTED ? PROJECTED : SMALLEST;
}

/** Whether a tree can be whole on a screen, given the height. @param {Layout} whole @param {number} width */
export function fitsAcross(whole, width) {
  return whole.nodes.length <= SMALL_TREE && whole.width * SMALLEST <= width - PAGE_MARGINS - PAD;
}

/**
 * The scale at which to show a whole tree as cards, or 0 if they would be too small.
 * @param {Layout} whole @param {Size} view @param {number} wanted the scale of the board's type
 */
export function wholeScale(whole, view, wanted) {
  const fit = fitOf(whole, view);
  const usual = whole.nodes.length <= SMALL_TREE
    ? 0
    : Math.max(1, Math.min(wanted, fitOf(CHAPTER, view)));
  if (fit < Math.max(usual, smallest(wanted))) return 0;
  return Math.min(fit, Math.max(USUAL_FIT, view.height / STUMP_HEIGHT));
}

/**
 * The widest of some chapters that fits, and its scale. If none does, the last is panned.
 * @param {Layout[]} chapters the widest first @param {Size} view @param {number} wanted
 */
export function chooseChapter(chapters, view, wanted) {
  const across = (/** @type {Layout} */ { width }) => (view.width - PAD) / width;
  const suits = (/** @type {Layout} */ each) =>
    across(each) >= 1 && fitOf(each, view) >= smallest(wanted);
  const layout = chapters.find(suits) ?? chapters[chapters.length - 1];
  return { layout, scale: Math.max(SMALLEST, Math.min(fitOf(layout, view), USUAL_FIT * wanted)) };
}

/**
 * Move the cards apart, to use the room that their scale leaves.
 * @param {Layout} layout @param {Size} view @param {number} scale @returns {Layout}
 */
export function spread(layout, view, scale) {
  const top = layout.y[0];
  const [across, down] = [
    (view.width - PAD) / scale / layout.width,
    ((view.height - 2 * PAD) / scale - 2 * top) / Math.max(1, layout.height - 2 * top),
  ].map((room, i) => Math.max(1, Math.min(room, MOST_SPREAD[i])));
  return {
    nodes: layout.nodes,
    x: layout.x.map((x) => Math.round(x * across)),
    y: layout.y.map((y) => top + Math.round((y - top) * down)),
    width: layout.width * across,
    height: 2 * top + (layout.height - 2 * top) * down,
  };
}

export class Camera {
  constructor() {
    this.showsCards = true;
    this.atLargest = false;
    this.zoom = 1;
    this.scale = [1, 1];
    this.shift = [0, 0];
    this.view = [0, 0];
    this.extent = [0, 0];
    this.inset = [0, 0];
  }

  /**
   * @param {Size} layout @param {Size} view @param {number} cardScale 0 to show dots
   * @param {number[]} card its width and height
   */
  frame(layout, view, cardScale, card) {
    this.view = [view.width, view.height];
    this.extent = [layout.width, layout.height];
    const fit = this.view.map((size, i) => (size - PAD) / this.extent[i]);
    const even = Math.min(...fit, 0.99);
    const largest = Math.max(LARGEST, 1.5 * cardScale);
    if (cardScale) {
      const scale = Math.min(largest, cardScale * this.zoom);
      this.scale = [scale, scale];
    } else {
      // A wide, shallow tree is squeezed along each axis by its own amount.
      const dots = this.view.map((size, i) =>
        (size - 2 * DOT_PAD) / Math.max(1, this.extent[i] - card[i])
      );
      dots[0] = Math.min(dots[0], fit[0]); // few leaves get half a card's margin
      const most = Math.min(LARGEST, Math.max(1, even * this.zoom));
      this.scale = dots.map((scale) =>
        Math.min(scale * this.zoom, this.zoom === 1 ? LARGEST : most)
      );
    }
    this.showsCards = cardScale > 0 || (this.zoom > 1 && Math.min(...this.scale) >= 1);
    if (this.showsCards) this.scale.fill(Math.min(...this.scale));
    this.atLargest = Math.min(...this.scale) >= largest;
    this.inset = card.map((size, i) =>
      this.showsCards ? -PAD / 2 : size / 2 * this.scale[i] - DOT_PAD
    );
    this.moveBy(0, 0);
  }

  /** @param {number} across @param {number} down */
  moveBy(across, down) {
    this.shift = [across, down].map((by, i) => {
      const size = this.extent[i] * this.scale[i];
      const spare = this.view[i] - size;
      if (spare + 2 * this.inset[i] >= -1) return spare / 2;
      return Math.min(-this.inset[i], Math.max(spare + this.inset[i], this.shift[i] + by));
    });
  }

  /** @param {number} x @param {number} y */
  toScreen(x, y) {
    return [x, y].map((value, i) => value * this.scale[i] + this.shift[i]);
  }

  /** @param {number[]} pixel */
  toLayout(pixel) {
    return pixel.map((value, i) => (value - this.shift[i]) / this.scale[i]);
  }

  /** Bring a point of the layout to a pixel. @param {number[]} point @param {number[]} pixel */
  put(point, pixel) {
    const now = this.toScreen(point[0], point[1]);
    this.moveBy(pixel[0] - now[0], pixel[1] - now[1]);
  }

  /** Move only if a point is near the edge or past it. @param {number} x @param {number} y @param {number[]} room */
  keepInView(x, y, room) {
    const now = this.toScreen(x, y);
    const inside = now.map((value, i) => value >= room[i] && value <= this.view[i] - room[i]);
    this.put([x, y], now.map((value, i) => inside[i] ? value : this.view[i] / (i ? 2.5 : 2)));
  }
}
