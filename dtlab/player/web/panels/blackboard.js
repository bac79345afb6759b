// @ts-check
// A small table shown whole, its rows sorted into the branches of the question being tried.

import { fill, make } from "../core/markup.js";
import { overflows } from "./text.js";

/** @import { BlackboardSpec, Markup } from "#types" */
/** @import { Shown } from "../core/panel.js" */

const ROW_HEIGHT = { least: 1.2, usual: 1.45, most: 2 }; // in font sizes
const SMALLEST_TYPE = 12; // pixels
const SHORT_LABEL = 10; // letters, which stay on one line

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
      label.classList.toggle("whole", label.textContent.length <= SHORT_LABEL);
      lines[0].prepend(label);
      return make("tbody", {}, ...lines);
    });
    const head = make("thead", {}, make("tr", {}, make("td"), ...cells("th", spec.headings)));
    const table = make("table", {}, head, ...bodies);
    this.element.replaceChildren(table);
    this.fit(table, this.host.height / (count + 2));
  }

  /** Rows close up before their type gets smaller than the board's.
   * @param {HTMLElement} table @param {number} room for each row, in pixels */
  fit(table, room) {
    const { width, theme } = this.host;
    const down = Math.max(room / ROW_HEIGHT.usual, Math.min(theme.size, room / ROW_HEIGHT.least));
    const across = Math.max(theme.size, width / emsAcross(this.spec));
    let size = Math.max(SMALLEST_TYPE, Math.min(down, across, theme.size * 1.6));
    const leading = Math.max(ROW_HEIGHT.least, Math.min(ROW_HEIGHT.most, room / size));
    this.element.style.setProperty("--leading", String(leading));
    do table.style.fontSize = `${size}px`;
    while (--size >= SMALLEST_TYPE && overflows(this.element));
  }
}

/** About how wide the table is, with its branches' labels. @param {BlackboardSpec} spec */
function emsAcross({ headings, cells }) {
  const letters = (/** @type {Markup} */ cell) => typeof cell === "string" ? cell.length : 8;
  const widths = cells.map((column, at) => Math.max(headings[at].length, ...column.map(letters)));
  return widths.reduce((sum, width) => sum + Math.min(20, 0.55 * width + 0.8), 6);
}
