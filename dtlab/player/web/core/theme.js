// @ts-check
// The theme's colours as plain values, since neither a canvas nor Plotly can read CSS variables.

const NAMES = "ink quiet line paper wash accent train validation test good bad".split(" ");

/** @typedef {{colours: Record<string, string>, font: string, size: number, key: string}} Theme */

/** @param {HTMLElement} root @returns {Theme} */
export function readTheme(root) {
  const probes = NAMES.map((name) => {
    const probe = document.createElement("i");
    probe.style.color = `var(--dt-${name})`;
    return root.appendChild(probe);
  });
  const colours = Object.fromEntries(
    NAMES.map((name, i) => [name, getComputedStyle(probes[i]).color]),
  );
  const { fontFamily, fontSize } = getComputedStyle(root);
  probes.forEach((probe) => probe.remove());
  const size = Math.round(parseFloat(fontSize) * 12 / 13);
  return { colours, font: fontFamily, size, key: colours.ink + size };
}

/**
 * A copy of a figure with "var(--dt-…)" colours made plain.
 * @template Part @param {Part} part @param {Theme} theme
 */
export function themed(part, theme) {
  return /** @type {Part} */ (recoloured(part, theme, false));
}

/** @param {unknown} value @param {Theme} theme @param {boolean} isColour @returns {unknown} */
function recoloured(value, theme, isColour) {
  if (typeof value === "string") {
    return (isColour && theme.colours[/^var\(--dt-(\w+)\)$/.exec(value)?.[1] ?? ""]) || value;
  }
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((item) => recoloured(item, theme, isColour));
  return Object.fromEntries(
    Object.entries(value).map((
      [key, item],
    ) => [key, recoloured(item, theme, key.includes("color"))]),
  );
}
