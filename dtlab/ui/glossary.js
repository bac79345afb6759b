// @ts-check
// Fills the glossary when it first opens.
addEventListener("beforetoggle", ({ target }) => {
  if (!(target instanceof HTMLElement) || target.id !== "dt-glossary") return;
  const terms = target.querySelector("template");
  terms?.replaceWith(terms.content);
}, true);
