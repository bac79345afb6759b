// @ts-check
// Pan and zoom over a layout. Cards are never shown below full size, so their text stays legible.

const PAD = 8;
const DOT_PAD = 14;
const LARGEST_FIT = 1.45;
const LARGEST = 2.5;

/** @typedef {{width: number, height: number}} Size */

export class Camera {
  constructor() {
    this.zoom = 1;
    this.scale = [1, 1];
    this.shift = [0, 0];
    this.view = [0, 0];
    this.extent = [0, 0];
    this.least = [0, 0];
    this.inset = [0, 0];
  }

  get showsCards() {
    return Math.min(...this.scale) >= 1;
  }

  /** @param {Size} layout @param {Size} view */
  static fits(layout, view) {
    return layout.width <= view.width - PAD && layout.height <= view.height - PAD;
  }

  /** @param {Size} layout @param {Size} view @param {boolean} closeUp @param {number[]} card its width and height */
  frame(layout, view, closeUp, card) {
    this.view = [view.width, view.height];
    this.extent = [layout.width, layout.height];
    const fit = this.view.map((size, i) => (size - PAD) / this.extent[i]);
    const even = Math.min(...fit);
    if (closeUp || even >= 1) {
      const scale = Math.min(LARGEST, Math.max(1, Math.min(even, LARGEST_FIT)) * this.zoom);
      this.scale = [scale, scale];
    } else {
      // A wide, shallow tree is squeezed along each axis by its own amount.
      const dots = this.view.map((size, i) =>
        (size - 2 * DOT_PAD) / Math.max(1, this.extent[i] - card[i])
      );
      const most = Math.min(LARGEST, Math.max(1, even * this.zoom));
      this.scale = dots.map((scale, i) =>
        Math.min(most, scale * this.zoom, this.zoom === 1 && fit[i] < 1 ? 0.99 : most)
      );
    }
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

  get atLargest() {
    return Math.min(...this.scale) >= LARGEST;
  }
}
