// @ts-check
// Keeps the address bar and the Back button true.
//
// Streamlit remembers the query that it last wrote and never rereads the address bar, so it would
// undo what the player writes there. It also adds a history entry for every write, even the one
// that only completes a new page's address.
(() => {
  if ("dtAddress" in document.documentElement.dataset) return;
  document.documentElement.dataset.dtAddress = "";

  const PLAYER_PARAMS = ["step", "by", "axes"];
  const push = history.pushState.bind(history);
  let written = new URLSearchParams(location.search);
  /** @type {"nothing" | "control" | "link" | "exit"} What the learner has used since the last
   * entry in the history. An exit is a link to another page. */
  let used = "nothing";

  /** @param {Event} event */
  function note(event) {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || event.type !== "click") used = "control";
    else used = link.pathname === location.pathname ? "link" : "exit";
  }
  for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, note, true);

  // Tells the player to read its step from the address again.
  function arrive() {
    written = new URLSearchParams(location.search);
    used = "nothing";
    dispatchEvent(new Event("dtlab:navigate"));
  }
  addEventListener("popstate", arrive);

  // A restarted server knows nothing of the page on screen, and would ignore its controls.
  // So each new connection opens the address again, as Back does.
  new MutationObserver(([{ target }]) => {
    if (/** @type {HTMLElement} */ (target).dataset.testConnectionState !== "CONNECTED") return;
    dispatchEvent(new PopStateEvent("popstate"));
  }).observe(document.querySelector("[data-testid=stApp]") ?? document.body, {
    attributeFilter: ["data-test-connection-state"],
  });

  history.pushState = (data, title, address) => {
    const url = new URL(address ?? location.href, location.href);
    // Streamlit writes the next page's query on the page that is being left.
    if (used === "exit" && url.pathname === location.pathname) return;
    if (used === "link" || url.pathname !== location.pathname) {
      push(data, title, url);
      return arrive();
    }
    const asked = new URLSearchParams(url.search);
    const live = new URLSearchParams(location.search);
    for (const name of PLAYER_PARAMS) {
      if (asked.get(name) !== written.get(name)) continue; // the page changed it on purpose
      const value = live.get(name);
      if (value === null) url.searchParams.delete(name);
      else url.searchParams.set(name, value);
    }
    written = asked;
    const sorted = (/** @type {URLSearchParams} */ query) => String([...query].sort());
    if (used === "nothing") history.replaceState(data, title, url);
    else if (sorted(url.searchParams) !== sorted(live)) {
      push(data, title, url);
      used = "nothing"; // one act is one entry, however many writes it takes
    }
  };
})();
