// @ts-check
// The tree panel. A tree that fits is shown whole; a larger one a chapter at a time, or from afar.

import { Camera, chooseChapter, fitsAcross, spread, wholeScale } from "./camera.js";
import { Cards, MOST_TAB_STOPS } from "./cards.js";
import { ClassKey } from "./class-key.js";
import { drawDots } from "./dots.js";
import { iconButton, make } from "../core/markup.js";
import { excerpt } from "./excerpt.js";
import { Falling } from "./falling.js";
import { NodeList } from "./node-list.js";
import { nodesOf } from "./nodes.js";
import { Parting } from "./parting.js";

/** @import { CardColumns, Layout, TreeSpec } from "#types" */
/** @import { Shown } from "../core/panel.js" */

/** @import { CardNode, Nodes } from "./nodes.js" */
/** @typedef {import("./cards.js").Placed} Placed */

const MAP = { width: 130, height: 58 };
const ZOOM_STEP = 1.5;
const DRAG_PIXELS = 4;
const MOST_TO_EXCERPT = 31; // nodes; in a larger tree, those near the root stand too far apart

export class TreeView {
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    /** @type {HTMLElement} */
    this.stage = body.appendChild(make(".fill.stage"));
    this.dots = this.stage.appendChild(
      make("canvas", { role: "img", "aria-label": "The whole tree" }),
    );
    this.cards = new Cards(this.stage);
    const mapStyle = { width: `${MAP.width}px`, height: `${MAP.height}px` };
    this.map = body.appendChild(
      make("canvas.map", { style: mapStyle, title: "Whole tree", "aria-hidden": true }),
    );
    this.trail = host.tools.appendChild(make(".trail"));
    this.toggle = host.tools.appendChild(make("button", { type: "button" }));
    this.toggle.onclick = this.map.onclick = () => this.reframe(!this.afar);
    host.tools.append(
      iconButton("Zoom out", "M3 8h10", () => this.zoomBy(1 / ZOOM_STEP)),
      iconButton("Zoom in", "M3 8h10M8 3v10", () => this.zoomBy(ZOOM_STEP)),
      iconButton("Fit", "M3 4h10v8H3zM6 8h4", () => this.reframe(true)),
    );
    // An iPhone has no full screen, and a notebook's own frame may forbid it.
    if (document.fullscreenEnabled) {
      host.tools.append(iconButton("Full screen", "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4", () => {
        if (document.fullscreenElement) document.exitFullscreen();
        else body.parentElement?.requestFullscreen();
      }));
    }
    this.camera = new Camera();
    this.spec = /** @type {Shown<TreeSpec>} */ ({});
    this.nodes = /** @type {Nodes<CardColumns>} */ ({});
    /** @type {boolean | undefined} The learner's choice between the whole tree and a chapter. */
    this.chosenAfar = undefined;
    /** @type {number | undefined} The node to keep in view. */
    this.focus = undefined;
    /** @type {Placed[]} */
    this.placed = [];
    this.nodeList = new NodeList(body, this);
    this.key = new ClassKey(host);
    this.parting = new Parting(this);
    /** @type {Falling | undefined} */
    this.falling = undefined;
    this.listen();
  }

  get afar() {
    if (this.falling) return true;
    return this.chosenAfar ?? Boolean(this.spec.overview);
  }

  /** @param {Shown<TreeSpec>} spec */
  show(spec) {
    const isNew = spec.nodes !== this.spec.nodes;
    const moved = spec.current !== this.spec.current;
    this.spec = spec;
    this.nodes = nodesOf(spec);
    if (isNew) this.camera.zoom = 1;
    if (isNew || moved || !this.nodes.byId.get(this.focus ?? -1)?.shown) this.focus = spec.current;
    if (Boolean(spec.falling) !== Boolean(this.falling)) {
      this.falling?.remove();
      this.falling = spec.falling && new Falling(this);
      this.host.element.toggleAttribute("data-falling", Boolean(this.falling));
    }
    this.tellShape();
    this.key.show(this.nodes.root.bar.length ? spec.inks : [], Boolean(spec.falling));
    this.draw(true);
    this.parting.follow();
  }

  /** A picture that cannot be stepped keeps no room for the nodes of later steps. */
  get whole() {
    const { spec: { whole }, host: { board }, nodes } = this;
    if (board.first < board.last) return whole;
    return excerpt(whole, widthsOf(nodes.all.filter(({ shown }) => shown)));
  }

  /** So that a style sheet can give a small tree the height that it needs. */
  tellShape() {
    const { whole, host: { element } } = this;
    element.toggleAttribute("data-small", fitsAcross(whole, innerWidth) && !this.falling);
    element.style.setProperty("--tree-width", String(whole.width));
    element.style.setProperty("--tree-height", String(whole.height));
  }

  remove() {
    this.parting.clock.stop();
    this.falling?.remove();
  }

  light() {
    if (this.camera.showsCards) this.cards.light(this.host.lit.node);
    else this.draw(false);
  }

  /** @param {boolean} afar @param {number} [focus] */
  reframe(afar, focus = this.focus) {
    Object.assign(this, { chosenAfar: afar, focus });
    this.camera.zoom = 1;
    this.draw(true);
  }

  /** @param {number} factor @param {number[]} [pixel] stays where it is */
  zoomBy(factor, pixel = [this.host.width / 2, this.host.height / 2]) {
    const { camera } = this;
    if (this.falling) return;
    if (factor < 1 && camera.zoom === 1) return this.reframe(true);
    if (factor > 1 && camera.atLargest) return;
    const point = camera.toLayout(pixel);
    camera.zoom = Math.max(1, camera.zoom * factor);
    this.draw(false);
    camera.put(point, pixel);
    this.draw(false);
  }

  /** For each width, the chapter in which the focus has its children, or else is a leaf.
   * A narrow panel may still have room for that family with its parent's, and last comes the
   * family alone. */
  chapters() {
    const node = this.nodes.byId.get(this.focus ?? -1) ?? this.nodes.root;
    const { id, up = node } = node.children[0] ?? node;
    const chapters = this.spec.chapters.map((all) =>
      all.find((each) => each.nodes.indexOf(id) > 0) ?? all[0]
    );
    const [widest, ...narrower] = chapters;
    const around = this.spec.whole.nodes.length <= MOST_TO_EXCERPT ? this.spec.whole : widest;
    const top = up.up && around.nodes.includes(up.up.id) ? up.up : up;
    const kin = [top, ...top.children.flatMap((child) => [child, ...child.children])];
    const families = excerpt(around, widthsOf(kin));
    return [
      ...families.nodes.length > widest.nodes.length ? [families, widest] : [widest, families],
      ...narrower,
      excerpt(chapters[chapters.length - 1], widthsOf([up, ...up.children])),
    ];
  }

  /** @param {Layout} layout @returns {Placed[]} */
  place(layout) {
    return layout.nodes
      .map((id, i) => ({
        node: /** @type {CardNode} */ (this.nodes.byId.get(id)),
        x: layout.x[i],
        y: layout.y[i],
      }))
      .filter((/** @type {Placed} */ { node }) => node.shown);
  }

  /** @param {boolean} follow */
  draw(follow) {
    const { spec, host, camera } = this;
    if (!host.width) return;
    const view = { width: host.width, height: host.height - (this.falling?.height ?? 0) };
    const wanted = host.board.theme.size / 12;
    const everything = this.whole;
    const whole = { layout: everything, scale: wholeScale(everything, view, wanted) };
    const fits = whole.scale > 0;
    const inChapter = !fits && !this.afar;
    const { layout, scale } = inChapter ? chooseChapter(this.chapters(), view, wanted) : whole;
    const roomy = scale ? spread(layout, view, scale) : layout;
    const card = [spec.size.leaf, spec.size.height];
    camera.frame(roomy, view, scale, card);
    this.placed = this.place(roomy);
    const lineage = this.nodes.lineage(this.focus ?? this.nodes.root.id);
    const target = this.placed.findLast(({ node }) => lineage.has(node));
    if (follow && target) {
      camera.keepInView(target.x, target.y, [spec.size.question * 0.9, card[1] * 2.2]);
    }

    const onPath = new Set(spec.path);
    this.cards.world.hidden = !camera.showsCards;
    this.dots.hidden = camera.showsCards;
    if (camera.showsCards) {
      this.cards.draw(this.placed, spec, onPath);
      this.cards.world.style.setProperty("--spread", String(roomy.width / layout.width));
      this.cards.world.style.setProperty("--zoom", String(camera.scale[0]));
      this.cards.world.style.transform = `translate(${camera.shift[0]}px,${
        camera.shift[1]
      }px) scale(${camera.scale[0]})`;
    } else {
      const radius = Math.round(
        Math.min(
          host.theme.size / 2,
          Math.max(2, camera.scale[0] * card[0] / 2.4, Math.min(3, camera.scale[1] * 14)),
        ),
      );
      const look = {
        radius,
        strong: onPath,
        ringed: [spec.current, host.lit.node],
        labelRoom: camera.scale[1] * card[1] * 1.5,
      };
      drawDots(
        this.dots,
        host.width,
        host.height,
        this.onScreen(camera, this.placed),
        spec,
        host.theme,
        look,
      );
    }
    this.falling?.arrange();
    const tabsToAll = camera.showsCards && !inChapter && this.placed.length <= MOST_TAB_STOPS;
    this.nodeList.element.hidden = !spec.action || tabsToAll;
    this.toggle.hidden = fits;
    host.element.toggleAttribute("data-fits", fits && camera.zoom === 1);
    this.toggle.textContent = this.afar ? "Close up" : "Whole tree";
    this.drawMap(inChapter ? layout : undefined);
    this.drawTrail(inChapter ? this.placed[0].node : this.nodes.root);
  }

  /** @param {Camera} camera @param {Placed[]} placed */
  onScreen(camera, placed) {
    return placed.map(({ node, x, y }) => {
      const [across, down] = camera.toScreen(x, y);
      return { node, x: across, y: down };
    });
  }

  /** @param {Layout | undefined} chapter */
  drawMap(chapter) {
    const { spec, host, camera } = this;
    const showsAll = this.placed.length === this.nodes.all.filter(({ shown }) => shown).length;
    this.map.hidden = !chapter || showsAll || camera.zoom > 1;
    if (this.map.hidden) return;
    // The map takes whichever top corner the cards leave free.
    const high = this.onScreen(camera, this.placed).filter(({ y }) => y < MAP.height + 45);
    const reach = MAP.width + spec.size.question * camera.scale[0] / 2 + 6;
    const free = [high.every(({ x }) => x < host.width - reach), high.every(({ x }) => x > reach)];
    this.map.hidden = !free.includes(true);
    this.map.classList.toggle("left", !free[0]);
    const [across, down] = [
      (MAP.width - 10) / spec.whole.width,
      (MAP.height - 8) / spec.whole.height,
    ];
    const placed = this.place(spec.whole).map(({ node, x, y }) => ({
      node,
      x: 5 + x * across,
      y: 4 + y * down,
    }));
    const look = {
      radius: 1.5,
      strong: new Set(chapter?.nodes),
      ringed: [this.focus],
    };
    drawDots(this.map, MAP.width, MAP.height, placed, spec, host.theme, look);
  }

  /** The answers that lead to the top of the chapter. @param {CardNode} top */
  drawTrail(top) {
    const steps = [...this.nodes.lineage(top.id)].filter((node) => node.up).reverse();
    const text = steps.map((node) => `${node.up?.question} ${node.edge}`).join(" › ");
    if (text === this.trail.title) return;
    this.trail.title = text;
    const up = make("button", { type: "button", "aria-label": "Up the tree" }, "↑");
    up.onclick = () => this.reframe(false, top.up?.id);
    this.trail.replaceChildren(
      ...steps.length ? [up, make("span", {}, make("bdi", {}, text))] : [],
    );
  }

  /** @param {MouseEvent} event @returns {CardNode | undefined} */
  nodeAt(event) {
    if (this.camera.showsCards) {
      const card = /** @type {Element} */ (event.target).closest("[data-node]");
      return this.nodes.byId.get(Number(card?.getAttribute("data-node") ?? -1));
    }
    const [across, down] = this.pointer(event);
    const distance = (/** @type {Placed} */ { x, y }) => Math.hypot(x - across, y - down);
    const nearest = this.onScreen(this.camera, this.placed).reduce((a, b) =>
      distance(b) < distance(a) ? b : a
    );
    return distance(nearest) < 18 ? nearest.node : undefined;
  }

  /** @param {MouseEvent} event */
  pointer(event) {
    const { left, top } = this.stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  listen() {
    const { stage, host } = this;
    /** @type {number[] | undefined} */
    let held;
    stage.onpointerdown = (event) => held = this.pointer(event);
    stage.onpointerup = stage.onpointercancel = () => {
      held = undefined;
      setTimeout(() => stage.classList.remove("dragging"));
    };
    stage.onpointerleave = () => host.light(undefined);
    stage.onpointermove = (event) => {
      const now = this.pointer(event);
      if (!held || !event.buttons) {
        const node = this.nodeAt(event);
        this.dots.title = node ? `${node.open ? node.question : node.answer}\n${node.detail}` : "";
        return host.light(node?.id);
      }
      const by = [now[0] - held[0], now[1] - held[1]];
      if (!stage.classList.contains("dragging") && Math.hypot(...by) < DRAG_PIXELS) return;
      stage.setPointerCapture(event.pointerId);
      stage.classList.add("dragging");
      held = now;
      this.camera.moveBy(by[0], by[1]);
      this.draw(false);
    };
    stage.onclick = (event) => {
      const node = stage.classList.contains("dragging") ? undefined : this.nodeAt(event);
      if (!node) return;
      const staysWhole = this.spec.action && this.spec.overview;
      if (!staysWhole && (!this.camera.showsCards || !this.afar)) this.reframe(false, node.id);
      if (this.spec.action) host.send({ action: this.spec.action, value: node.id });
      else host.visit(node.id);
    };
    stage.addEventListener("focusin", (event) => {
      const target = /** @type {Element} */ (event.target);
      const card = this.placed.find(({ node }) =>
        String(node.id) === target.getAttribute("data-node")
      );
      if (!card || !target.matches(":focus-visible")) return;
      this.camera.keepInView(card.x, card.y, [this.spec.size.question, this.spec.size.height]);
      this.draw(false);
    });
    stage.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !document.fullscreenElement) return; // a plain wheel scrolls the page
      event.preventDefault();
      this.zoomBy(Math.exp(-Math.sign(event.deltaY) * 0.15), this.pointer(event));
    }, { passive: false });
  }
}

/** @param {CardNode[]} nodes */
function widthsOf(nodes) {
  return new Map(nodes.map(({ id, span }) => [id, span]));
}
