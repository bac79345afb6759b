// @ts-check
// Arrow keys and a presenter's clicker step the player, wherever the focus is.
//
// A control keeps the arrow keys if it is typed into, or if it was reached with the keyboard.
// One that was only touched with the mouse gives them up, so a lecture can go on.

const TYPED =
  "textarea, [contenteditable], input:not([type=range], [type=radio], [type=checkbox], [role=combobox])";
const ARROWED =
  "select, input, [role=slider], [role=radio], [role=tab], [role=combobox], [role=radiogroup] *";
const OPEN =
  "[role=dialog], [role=listbox], [role=menu], [role=grid], [role=combobox][aria-expanded=true], #glossary";

/** @type {Record<string, number>} */
const MOVES = {
  ArrowRight: 1,
  PageDown: 1,
  ArrowLeft: -1,
  PageUp: -1,
  Home: -Infinity,
  End: Infinity,
};

/** @param {(by: number, key: string) => boolean} move returns whether there is a player @param {AbortSignal} signal */
export function listenForKeys(move, signal) {
  /** @type {Element | null} */
  let touched = null;
  addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Element) || target.closest("[role=listbox]")) return;
    touched = target.closest("[data-testid=stElementContainer], .dt-board");
  }, { capture: true, signal });

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") touched = null;
    if (!(key in MOVES) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (target instanceof Element) {
      const keeps = target.matches(TYPED) ||
        (target.matches(ARROWED) && !touched?.contains(target));
      if (
        target.closest(OPEN) || target.matches("textarea") || (keeps && !key.startsWith("Page"))
      ) return;
    }
    if (!move(MOVES[key], key)) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true, signal });
}
