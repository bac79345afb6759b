// @ts-check
// The browser's half of teaching: presenter mode's keys, its rows of panels, and its fit.
(() => {
  const root = document.documentElement;
  if ("dtPresenter" in root.dataset) return;
  root.dataset.dtPresenter = "";

  const WAYS = new Map([
    ...["PageDown", "ArrowRight", "ArrowDown"].map((key) => /** @type {const} */ ([key, 1])),
    ...["PageUp", "ArrowLeft", "ArrowUp"].map((key) => /** @type {const} */ ([key, -1])),
  ]);
  const find = (
    /** @type {string} */ selector,
  ) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

  // A number key gives the room's answer to a question on show.
  addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
    if (!root.classList.contains("dt-presenting") || altKey || ctrlKey || metaKey) return;
    if (!/^[1-9]$/.test(key) || (target instanceof Element && target.matches("input"))) return;
    find(`.dt-board :is(.wager [role=group], .prompt div, .guesses) > button:nth-child(${key})`)?.click();
  });

  // A press that the player has no step for reveals what is held back, or moves a slider, or else
  // turns to the next row of panels. The up and down arrows turn the rows at any time.
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const by = WAYS.get(key);
    if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const busy = key.startsWith("Page")
      ? "textarea, [role=dialog], [role=listbox]"
      : "input, textarea, select, [role]:not([role=main])";
    if (target instanceof Element && target.matches(busy)) return;
    if (!root.classList.contains("dt-presenting")) return;
    if (!(/Arrow(Up|Down)/.test(key) ? turnRow(by) : press(by, event.repeat))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);

  /** @param {number} by @param {boolean} repeat @returns {boolean} whether it was used up here */
  function press(by, repeat) {
    const on = by > 0, player = find(".dt-board[data-player]")?.dataset;
    if (player && player.step !== (on ? player.steps : "0")) return false;
    const heldBack = find(`.dt-board [data-clicker=${on ? "on" : "back"}]`);
    const slider = player ? null : find("[data-slider] input");
    if (slider instanceof HTMLInputElement && !(on && heldBack) && slide(slider, by)) return true;
    if (repeat) return Boolean(heldBack || slider);
    heldBack?.click();
    return Boolean(heldBack) || turnRow(by) || Boolean(slider);
  }

  /** @param {HTMLInputElement} slider @param {number} by @returns {boolean} whether it moved */
  function slide(slider, by) {
    const before = slider.value;
    slider.valueAsNumber += by;
    if (slider.value === before) return false;
    for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type));
    return true;
  }

  // Large type leaves room for one row of panels, so the rows take turns, unless `show=` chose them.
  let rowOnShow = 0, firstRow = "";
  const turner = document.body.appendChild(document.createElement("button"));
  turner.className = "dt-row-turner";
  turner.hidden = true;
  turner.onclick = () => turnRow(1) || turnRow(-rowOnShow);

  /** Those of the page's first board that share its height. */
  function sizedRows() {
    const rows = find(".dt-board")?.querySelectorAll(".grid > .row:not(.natural)") ?? [];
    return /** @type {HTMLElement[]} */ ([...rows]);
  }

  /** @param {number} by @returns {boolean} whether there was such a row */
  function turnRow(by) {
    const scrolled = find("[data-testid=stMain]")?.scrollTop;
    if (turner.hidden || scrolled || !sizedRows()[rowOnShow + by]) return false;
    rowOnShow += by;
    fit();
    return true;
  }

  /** @param {boolean} presenting @returns {HTMLElement[]} the rows that are left on show */
  function showRows(presenting) {
    const rows = sizedRows(), first = rows[0]?.dataset.holds ?? "";
    const query = new URLSearchParams(location.search);
    if (first !== firstRow || rowOnShow >= rows.length) {
      // A link that steps through the search opens where the search can be seen.
      const searches = ["candidate", "feature"].includes(query.get("by") ?? "");
      const gains = rows.findIndex((row) => row.matches("[data-holds~=gain]"));
      [firstRow, rowOnShow] = [first, searches ? Math.max(0, gains) : 0];
    }
    const turns = presenting && rows.length > 1 && !query.get("show");
    turner.hidden = !turns;
    const way = rowOnShow + 1 < rows.length ? "↓ More panels" : "↑ The first panels";
    turner.textContent = `${way} (${rowOnShow + 1} of ${rows.length})`;
    return rows.filter((row, at) => !row.toggleAttribute("data-away", turns && at !== rowOnShow));
  }

  // A page's first board takes the height that the words leave, so that it needs no scrolling.
  const SMALLEST = 0.5, LARGEST = 1.3; // of a row's usual height, for the size of the type
  function fit() {
    const [corner, board] = [find(".st-key-dt-presenter"), find(".dt-board")];
    const rows = showRows(Boolean(corner));
    if (!corner || !board) return root.style.removeProperty("--dt-unit");
    const total = (/** @type {(row: HTMLElement) => number} */ size) =>
      rows.reduce((sum, row) => sum + size(row), 0);
    const units = total((row) => Number(row.style.getPropertyValue("--height")));
    if (!units) return;
    const end = board.getBoundingClientRect().bottom +
      (find("[data-testid=stMain]")?.scrollTop ?? 0);
    const free = innerHeight - corner.offsetHeight - 3 - end + total((row) => row.offsetHeight);
    const scale = Number(getComputedStyle(root).getPropertyValue("--dt-scale"));
    const largest = turner.hidden ? LARGEST * scale : Infinity;
    const unit = Math.max(SMALLEST * scale, Math.min(free / units, largest));
    const now = parseFloat(root.style.getPropertyValue("--dt-unit")) || 0;
    if (Math.abs(unit - now) * units > 2) root.style.setProperty("--dt-unit", `${unit}px`);
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const watched of [document.body, find("[data-testid=stMainBlockContainer]")]) {
    if (watched) observer.observe(watched);
  }
})();
