// @ts-check
// The teacher's view. The room writes all of it, and each button sends the command that it names.

import { fill, make } from "../core/markup.js";

/** @import { TeacherView } from "#types" */

export class TeacherScreen {
  /** @param {import("./link.js").RoomLink} link */
  constructor(link) {
    this.refusal = make("p.banner", { role: "alert" });
    this.refusal.hidden = true;
    this.root = make("main.course-map.dt-board.room-teacher");
    document.body.append(this.refusal, this.root);
    /** @type {Map<string, HTMLElement>} */
    this.sections = new Map();
    /** @type {TeacherView | undefined} */
    this.view = undefined;
    // A button that is replaced between the press and the release would lose the click.
    this.pressed = false;
    this.root.onpointerdown = () => this.pressed = true;
    for (const name of ["pointerup", "pointercancel"]) {
      addEventListener(name, () => setTimeout(() => (this.pressed = false, this.draw()), 50));
    }
    this.root.onclick = async ({ target }) => {
      const button = /** @type {Element} */ (target).closest("button");
      const { action, value = "", confirm: question } = button?.dataset ?? {};
      if (!action || (question && !confirm(question))) return;
      const refusal = await link.send({ do: action, value });
      fill(this.refusal, refusal);
      this.refusal.hidden = !refusal || action === "delete";
    };
  }

  /** @param {TeacherView} view */
  show(view) {
    this.view = view;
    if (!this.pressed) this.draw();
  }

  draw() {
    const had = document.activeElement;
    for (const [name, markup] of Object.entries(this.view?.sections ?? {})) {
      const section = this.sections.get(name) ??
        this.root.appendChild(make("section", { "data-section": name }));
      this.sections.set(name, section);
      fill(section, markup);
    }
    if (!(had instanceof HTMLElement) || had.isConnected) return;
    const alike = [...this.root.querySelectorAll("button")]
      .filter(({ dataset }) => dataset.action === had.dataset.action);
    const twin = alike.find(({ dataset }) => dataset.value === had.dataset.value);
    (twin ?? (alike.length === 1 ? alike[0] : undefined))?.focus({ preventScroll: true });
  }
}
