// @ts-check
// The browser's half of teaching: presenter mode's keys and fit.
(() => {
  const root = document.documentElement;
  if ("dtPresenter" in root.dataset) return;
  root.dataset.dtPresenter = "";

  const find = (
    /** @type {string} */ selector,
  ) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

  // A number key gives the room's answer to a question on show.
  addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
    if (!root.classList.contains("dt-presenting") || altKey || ctrlKey || metaKey) return;
    if (!/^[1-9]$/.test(key) || (target instanceof Element && target.matches("input"))) return;
    find(`.dt-board :is(.wager [role=group], .prompt div) > button:nth-child(${key})`)?.click();
  });

  // A press that the player has no step for reveals what is held back, or else moves a slider.
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const on = key === "PageDown" || key === "ArrowRight";
    if (!on && key !== "PageUp" && key !== "ArrowLeft") return;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const busy = key.startsWith("Page")
      ? "textarea, [role=dialog], [role=listbox]"
      : "input, textarea, select, [role]:not([role=main])";
    if (target instanceof Element && target.matches(busy)) return;
    if (!root.classList.contains("dt-presenting")) return;
    const player = find(".dt-board[data-player]")?.dataset;
    if (player && player.step !== (on ? player.steps : "0")) return;
    const heldBack = find(`.dt-board [data-clicker=${on ? "on" : "back"}]`);
    const slider = player ? null : find("[data-slider] input");
    if (!heldBack && !slider) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (slider instanceof HTMLInputElement && !(on && heldBack) && slide(slider, on ? 1 : -1)) return;
    if (!event.repeat) heldBack?.click();
  }, true);

  /** @param {HTMLInputElement} slider @param {number} by @returns {boolean} whether it moved */
  function slide(slider, by) {
    const before = slider.value;
    slider.valueAsNumber += by;
    if (slider.value === before) return false;
    for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type));
    return true;
  }

  // A page's first board takes the height that the words leave, so that it needs no scrolling.
  const SMALLEST = 0.55, LARGEST = 1.3; // of a row's usual height, for the size of the type
  function fit() {
    const [corner, board] = [find(".st-key-dt-presenter"), find(".dt-board")];
    if (!corner || !board) return root.style.removeProperty("--dt-unit");
    const rows = [...board.querySelectorAll(".grid > .row:not(.natural)")];
    const total = (/** @type {(row: HTMLElement) => number} */ size) =>
      rows.reduce((sum, row) => sum + size(/** @type {HTMLElement} */ (row)), 0);
    const units = total((row) => Number(row.style.getPropertyValue("--height")));
    if (!units) return;
    const end = board.getBoundingClientRect().bottom +
      (find("[data-testid=stMain]")?.scrollTop ?? 0);
    const free = innerHeight - corner.offsetHeight - 3 - end + total((row) => row.offsetHeight);
    const scale = Number(getComputedStyle(root).getPropertyValue("--dt-scale"));
    const unit = Math.max(SMALLEST * scale, Math.min(free / units, LARGEST * scale));
    const now = parseFloat(root.style.getPropertyValue("--dt-unit")) || 0;
    if (Math.abs(unit - now) * units > 2) root.style.setProperty("--dt-unit", `${unit}px`);
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const watched of [document.body, find("[data-testid=stMainBlockContainer]")]) {
    if (watched) observer.observe(watched);
  }
})();
