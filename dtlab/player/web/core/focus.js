// @ts-check
// Redrawing replaces buttons. The keyboard must not be sent back to the top of the page.

const KIND = ["class", "data-action"];
const SAME = ["data-action", "data-value", "data-candidate", "data-node", "aria-label"];

/**
 * If redrawing takes away what had the focus, pass it to its twin, or else to the next of its
 * kind in the same panel, or else to `otherwise`.
 * @param {HTMLElement} root @param {HTMLElement} otherwise @param {() => void} redraw
 */
export function keepingFocus(root, otherwise, redraw) {
  const had = document.activeElement;
  if (!(had instanceof HTMLElement) || !root.contains(had)) return redraw();
  const panel = had.closest(".panel");
  redraw();
  const now = document.activeElement;
  if (now && root.contains(now) && usable(now)) return;
  const others = [...panel?.querySelectorAll("button") ?? []].filter(usable);
  const alike = (/** @type {string[]} */ names) =>
    others.find((other) =>
      other.tagName === had.tagName &&
      names.every((name) => other.getAttribute(name) === had.getAttribute(name))
    );
  const named = SAME.some((name) => had.hasAttribute(name));
  const heir = usable(had) ? had : named && (alike(SAME) ?? alike(KIND)) || otherwise;
  heir.focus({ preventScroll: true });
  if (heir === otherwise) heir.scrollIntoView({ block: "nearest" });
}

/** @param {Element} element */
function usable(element) {
  return element.isConnected && !element.matches(":disabled") && !element.closest("[hidden]");
}
