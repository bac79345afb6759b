// @ts-check
// A tree close up: a card for each node, and labelled edges.

import { make, marker } from "../core/markup.js";

/** @import { TreeSpec } from "#types" */
/** @import { CardNode } from "./nodes.js" */

/** @typedef {{node: CardNode, x: number, y: number}} Placed */

const LABEL_HEIGHT = 14;
export const MOST_TAB_STOPS = 40;

export class Cards {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.edges = make("svg.edges", { "aria-hidden": true });
    /** @type {HTMLElement} */
    this.world = parent.appendChild(make(".world", {}, this.edges));
    /** @type {Map<number, {card: HTMLElement, edge: SVGElement, look: string}>} */
    this.drawn = new Map();
    /** @type {Map<number, "right" | "wrong">} The nodes that were given as a question's answer. */
    this.standings = new Map();
  }

  /** @param {Cards["standings"]} [standings] */
  judge(standings = this.standings) {
    this.standings = standings;
    for (const [id, { card }] of this.drawn) {
      const standing = standings.get(id);
      if (standing) card.dataset.standing = standing;
      else delete card.dataset.standing;
    }
  }

  /** Cards are kept by node number, so one that stays slides to its place.
   * @param {Placed[]} placed @param {TreeSpec} spec @param {Set<number>} onPath */
  draw(placed, spec, onPath) {
    const where = new Map(placed.map((each) => [each.node, each]));
    const wanted = new Set(placed.map(({ node }) => node.id));
    for (const [id, { card, edge }] of this.drawn) {
      if (wanted.has(id)) continue;
      card.remove();
      edge.remove();
      this.drawn.delete(id);
    }
    const marked = new Set(spec.marked);
    for (const { node, x, y } of placed) {
      const item = this.drawn.get(node.id) ?? this.add(node.id);
      const folded = node.decided && !node.cut && !!node.question && !where.has(node.children[0]);
      const width = node.span;
      const from = node.up && where.get(node.up);
      const look = JSON.stringify([
        node.question,
        node.answer,
        node.why,
        node.edge,
        node.detail,
        node.ink,
        node.below,
        node.decided,
        node.cut,
        folded,
        Boolean(from),
      ]);
      if (look !== item.look) {
        item.card.replaceChildren(...content(node, spec, folded, Boolean(from)));
      }
      item.look = look;
      const states = {
        leaf: node.decided && (!node.question || node.cut),
        waiting: !node.decided,
        faded: node.faded,
        current: node.id === spec.current,
        marked: marked.has(node.id),
        path: onPath.has(node.id),
        folded,
      };
      for (const [state, holds] of Object.entries(states)) {
        item.card.classList.toggle(state, Boolean(holds));
      }
      item.card.title = [node.decided && node.question, node.edge && `(${node.edge})`, node.detail]
        .filter(Boolean).join("\n");
      item.card.inert = states.faded; // a trace of what was pruned, and no longer a node
      item.card.tabIndex = placed.length > MOST_TAB_STOPS && !states.current ? -1 : 0;
      item.card.style.cssText = `--ink:${spec.inks[node.ink].colour};width:${width}px;` +
        `height:${spec.size.height}px;translate:${x - width / 2}px ${y - spec.size.height / 2}px`;
      item.edge.setAttribute(
        "class",
        `${states.faded ? "faded" : ""} ${states.path ? "path" : ""}`,
      );
      const [start, ...bend] = from ? edgeCurve(from, { x, y }, spec.size.height) : [];
      item.edge.setAttribute("d", start ? `M${start}C${bend}` : "");
      item.edge.setAttribute("stroke-width", String(1 + 7 * node.width));
    }
    this.judge();
  }

  /** @param {number} id */
  add(id) {
    const card = this.world.appendChild(make("button.card", { type: "button", "data-node": id }));
    const item = { card, edge: this.edges.appendChild(make("path")), look: "" };
    this.drawn.set(id, item);
    return item;
  }

  /** @param {number | undefined} id */
  light(id) {
    for (const [its, { card }] of this.drawn) card.classList.toggle("lit", its === id);
  }
}

/** @param {CardNode} node @param {TreeSpec} spec @param {boolean} folded @param {boolean} hasEdge */
function content(node, spec, folded, hasEdge) {
  const ink = spec.inks[node.ink];
  const asks = node.question && !node.cut;
  const why = node.cut ? spec.cut_label ?? "pruned" : node.why;
  const words = !node.decided
    ? [make("span.ask", {}, "?")]
    : asks
    ? [make("span.ask", {}, node.question)]
    : [make("span.answer", {}, marker(ink), node.answer), make("span.why", {}, why)];
  const shares = node.bar.length ? node.bar : [1];
  const parts = shares.flatMap((share, k) => {
    const { colour } = node.bar.length ? spec.inks[k] : ink;
    return share ? [make("i", { style: { "flex-grow": share, background: colour } })] : [];
  });
  const below = spec.upto === undefined && node.below ? `▾ ${node.below} leaves` : "▾ more";
  const more = folded ? [make("span.more", {}, below)] : [];
  const bar = make("span.bar", {}, ...parts);
  const size = node.rows ? [make("span.size", {}, ...more, bar, node.rows)] : more;
  return [
    ...hasEdge ? [make("span.edge", {}, make("span", {}, node.edge))] : [],
    make("span.words", {}, ...words),
    ...size,
  ];
}

/**
 * The four points of an edge's curve, from under the parent to the label above the child.
 * @param {{x: number, y: number}} from @param {{x: number, y: number}} to @param {number} height
 */
export function edgeCurve(from, { x, y }, height) {
  const [top, bottom] = [from.y + height / 2 - 2, y - height / 2 - LABEL_HEIGHT];
  const start = from.x + Math.max(-30, Math.min(30, (x - from.x) / 3));
  return [[start, top], [start, bottom], [x, top], [x, bottom]];
}
