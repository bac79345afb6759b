// @ts-check
// A small table shown whole, its rows sorted into the branches of the question being tried.

import { fill, make } from "../core/markup.js";

/** @import { BlackboardSpec, Markup } from "#types" */
/** @import { Shown } from "../core/panel.js" */

const ROW_HEIGHT = 1.45; // in font sizes

export class BlackboardView {
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    this.element = body.appendChild(
      make(".scroll.blackboard", { tabindex: 0, role: "group", "aria-label": "Rows" }),
    );
    this.spec = /** @type {Shown<BlackboardSpec>} */ ({});
  }

  light() {
    this.show(this.spec);
  }

  /** @param {Shown<BlackboardSpec>} spec */
  show(spec) {
    this.spec = spec;
    const node = this.host.lit.node ?? spec.current ?? 0;
    const trying = node === spec.current ? spec.trying : undefined;
    const here = new Set(spec.rowsAt[node]);
    const inOrder =
      /** @type {number[]} */ (trying ? spec.sorted[trying.column] : spec.rowsAt[node]);
    const rows = inOrder.filter((row) => here.has(row));
    const count = spec.cells[0].length;
    const branchOf = (/** @type {number} */ row) =>
      spec.branchOf[(trying?.index ?? 0) * count + row];
    const whole = spec.finished && !trying && this.host.lit.node === undefined;
    const unparted = !whole ? [{ label: "", rows }] : spec.leaves.map(
      ({ node, label }) => ({ label, rows: spec.rowsAt[node] }),
    );
    /** @type {{label: Markup, rows: number[]}[]} */
    const groups = !trying?.branches ? unparted : [
      ...trying.branches.map((label, branch) => ({
        label,
        rows: rows.filter((row) => branchOf(row) === branch),
      })),
      { label: spec.sharedLabel, rows: rows.filter((row) => branchOf(row) < 0) },
    ];
    const cells = (/** @type {string} */ tag, /** @type {Markup[]} */ contents) =>
      contents.map((content, column) => {
        const cell = make(column === trying?.column ? `${tag}.asked` : tag);
        fill(cell, content);
        return cell;
      });
    const bodies = groups.filter((group) => group.rows.length).map((group) => {
      const lines = group.rows.map((/** @type {number} */ row) =>
        make("tr", {}, ...cells("td", spec.cells.map((column) => column[row])))
      );
      const label = make("th.branch", { rowspan: lines.length, scope: "rowgroup" });
      fill(label, group.label);
      lines[0].prepend(label);
      return make("tbody", {}, ...lines);
    });
    const head = make("thead", {}, make("tr", {}, make("td"), ...cells("th", spec.headings)));
    const fits = this.host.height / (count + 2) / ROW_HEIGHT;
    const fitsAcross = this.host.width / emsAcross(spec);
    const size = Math.max(12, Math.min(fits, this.host.theme.size * 1.6, fitsAcross));
    const leading = Math.max(ROW_HEIGHT, Math.min(2, this.host.height / (count + 2) / size));
    this.element.style.setProperty("--leading", String(leading));
    this.element.replaceChildren(
      make("table", { style: { "font-size": `${size}px` } }, head, ...bodies),
    );
  }
}

/** About how wide the table is, with its branches' labels. @param {BlackboardSpec} spec */
function emsAcross({ headings, cells }) {
  const letters = (/** @type {Markup} */ cell) => typeof cell === "string" ? cell.length : 8;
  const widths = cells.map((column, at) => Math.max(headings[at].length, ...column.map(letters)));
  return widths.reduce((sum, width) => sum + Math.min(20, 0.55 * width + 0.8), 6);
}
