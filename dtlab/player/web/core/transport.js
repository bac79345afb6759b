// @ts-check
// The player's controls.

import { iconButton, make } from "./markup.js";

const PLAY = "M4 2.5v11l9-5.5z";
const PAUSE = "M4 3h2.5v10H4zM9.5 3H12v10H9.5z";
/** @type {Record<string, number>} Milliseconds a step, by the size of a step. */
const PACE = { split: 1400, feature: 900, candidate: 180 };

export class Transport {
  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    /** @type {number | undefined} */
    this.timer = undefined;
    this.play = iconButton("Play", PLAY, () => this.timer ? this.pause() : this.start());
    this.play.classList.add("solid");
    /** @type {HTMLButtonElement[]} */
    this.moves = [
      iconButton("First step", "M4 3v10M12 3L7 8l5 5", () => board.move(0)),
      iconButton("Back", "M10.5 3l-5 5 5 5", () => board.move(board.step - 1)),
      iconButton("Next", "M5.5 3l5 5-5 5", () => board.move(board.step + 1)),
      iconButton("Last step", "M12 3v10M4 3l5 5-5 5", () => board.move(Infinity)),
    ];
    this.moves[2].classList.add("primary");
    /** @type {HTMLInputElement} */
    this.scrubber = make("input", { type: "range", min: 0, "aria-label": "Step" });
    this.scrubber.oninput = () => board.move(board.first + this.scrubber.valueAsNumber);
    this.counter = make("span.counter");
    this.modes = make(".modes", { role: "group", "aria-label": "Step by" });
    const buttons = make(".moves", {}, ...this.moves, this.play);
    /** @type {HTMLElement} */
    this.element = make(".transport", {}, buttons, this.scrubber, this.counter, this.modes);
  }

  show() {
    const { first, script: { modes = [], mode } } = this.board;
    const [step, last] = [this.board.step - first, this.board.last - first];
    this.scrubber.max = String(last);
    this.scrubber.value = String(step);
    this.counter.textContent = `step ${step.toLocaleString("en")} of ${last.toLocaleString("en")}`;
    this.moves.forEach((button, index) =>
      button.setAttribute("aria-disabled", String(step === (index < 2 ? 0 : last)))
    );
    if (modes.length && !this.modes.children.length) {
      this.modes.append(
        make("span", {}, "by"),
        ...modes.map((name) => {
          const button = make("button", { type: "button", "data-mode": name }, name);
          button.onclick = () => this.board.stepBy(name);
          return button;
        }),
      );
    }
    for (const button of this.modes.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", String(button.dataset.mode === mode));
    }
  }

  start() {
    const { board } = this;
    const advance = () => {
      board.goTo(board.step === board.last && !this.timer ? 0 : board.step + 1);
      if (board.step === board.last) return this.pause();
      this.timer = setTimeout(advance, board.spec.pace ?? PACE[board.script.mode ?? "split"]);
    };
    this.label("Pause", PAUSE);
    advance();
  }

  pause() {
    clearTimeout(this.timer);
    if (this.play.title !== "Play") this.label("Play", PLAY);
    this.timer = undefined;
  }

  /** @param {string} name @param {string} outline */
  label(name, outline) {
    this.play.title = this.play.ariaLabel = name;
    this.play.querySelector("path")?.setAttribute("d", outline);
  }
}
