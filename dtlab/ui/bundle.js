// @ts-check
// The whole player in one request. assets.py writes the modules' sources into this file.

/** @type {Record<string, string>} */
const SOURCES = {};
/** @type {Record<string, string>} */
const linked = {};

/** A blob has no folder, so each import is given its module's own address.
 * @param {string} name @returns {string} */
function link(name) {
  if (name in linked) return linked[name];
  const source = SOURCES[name].replace(/from "\.\/(.+?)"/g, (_, used) => `from "${link(used)}"`);
  const blob = new Blob([`${source}//# sourceURL=${name}`], { type: "text/javascript" });
  return linked[name] = URL.createObjectURL(blob);
}

const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
const styled = new Promise((onload) => {
  const sheet = { rel: "stylesheet", href: beside("player.css"), onload };
  document.head.append(Object.assign(document.createElement("link"), sheet));
});
const { mountInStreamlit } = await import(link("streamlit.js"));
await styled;

/** @param {unknown} component */
export function mount(component) {
  return mountInStreamlit(component, beside("plotly.min.js"));
}
