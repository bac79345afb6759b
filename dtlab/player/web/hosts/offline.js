// @ts-check
// A board inside the one file that player/offline.py writes. `#step=3&by=feature` opens at a step.

import { Board } from "../core/board.js";
import { unpack } from "../core/unpack.js";

const find = (
  /** @type {string} */ selector,
) => /** @type {HTMLElement} */ (document.querySelector(selector));

const spec = unpack(find("#board").textContent ?? "");
const board = new Board(find("main"), { send: () => {}, stepped: () => {} });
const asked = new URLSearchParams(location.hash.slice(1));
const step = parseInt(asked.get("step") ?? "");
board.load(spec, isNaN(step) ? spec.start : step, asked.get("by") ?? undefined);

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.onchange = () => board.refresh();
find("#theme").onclick = () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : systemIsDark.matches;
  style.colorScheme = isDark ? "light" : "dark";
  board.refresh();
};
