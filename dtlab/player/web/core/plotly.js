// @ts-check
// Loads Plotly after the first picture is up, and gives every figure the same look.

import { themed } from "./theme.js";

/** @import { FigureLayout } from "#types" */

/**
 * @typedef {object} Plotly What we use of it.
 * @property {(plot: HTMLElement, data: object[], layout: object, config: object) => void} react
 * @property {(plot: HTMLElement) => void} purge
 */

const loaded = /** @type {{Plotly?: Plotly, dtPlotly?: Plotly}} */ (globalThis);

/** @type {Promise<void> | undefined} */
let loading;

/** Plotly, or undefined until it has loaded. */
export function plotly() {
  return loaded.dtPlotly;
}

/** @param {string} address */
export function loadPlotly(address) {
  loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = () => {
      loaded.dtPlotly = loaded.Plotly;
      resolve();
    };
    script.onerror = (error) => {
      loading = undefined;
      reject(error);
    };
    document.head.append(script);
  });
  return loading;
}

/** @param {FigureLayout} layout @param {import("./theme.js").Theme} theme @param {number} width @param {number} height */
export function styled(layout, theme, width, height) {
  const { ink, quiet, line, paper } = theme.colours;
  const own = /** @type {Record<string, Record<string, unknown>>} */ ({ ...themed(layout, theme) });
  const font = { family: theme.font, size: theme.size, color: quiet };
  for (const name of Object.keys(own).filter((key) => /^[xy]axis\d*$/.test(key))) {
    own[name] = {
      fixedrange: true,
      zeroline: false,
      automargin: !own.margin,
      showgrid: name[0] === "y",
      gridcolor: line,
      linecolor: line,
      showline: name[0] === "x",
      ...own[name],
      title: { standoff: 4, font: { ...font, color: ink }, ...Object(own[name].title) },
    };
  }
  return {
    width,
    height,
    font,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
    dragmode: false,
    hoverlabel: { bgcolor: paper, bordercolor: line, font: { ...font, color: ink } },
    ...own,
    // Margins are given for 12-pixel type, and a presenter's is larger.
    margin: own.margin
      ? Object.fromEntries(
        Object.entries(own.margin).map(([side, gap]) => [side, Number(gap) * theme.size / 12]),
      )
      : { l: 8, r: 10, t: 8, b: 8 },
    legend: {
      orientation: "h",
      x: 0,
      y: 1,
      yanchor: "bottom",
      font: { color: ink },
      ...own.legend,
    },
  };
}
