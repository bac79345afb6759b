// @ts-check
// Keeps the address bar and the Back button true. It runs before Streamlit's own script.
//
// Streamlit never rereads the address bar, so it would undo what the player writes there. It also
// adds a history entry for every write, even the one that only completes a new page's address.
(() => {
  // The page writes one of these only to change it, and writes it empty to remove it.
  const PLAYER_PARAMS = ["step", "by", "axes"];
  const push = history.pushState.bind(history);
  /** @type {"nothing" | "control" | "link" | "exit"} What the learner has used since the last
   * entry in the history. An exit is a link to another page. */
  let used = "nothing";
  let wentBack = false; // or forward, and has used nothing since

  /** @param {Event} event */
  function note(event) {
    wentBack = false;
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || event.type !== "click") used = "control";
    else used = link.pathname === location.pathname ? "link" : "exit";
  }
  for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, note, true);

  // Tells the player to read its step from the address again.
  function arrive() {
    used = "nothing";
    dispatchEvent(new Event("dtlab:navigate"));
  }
  addEventListener("popstate", () => {
    wentBack = true;
    arrive();
  });

  // A restarted server knows nothing of the page on screen, and would ignore its controls.
  // So each connection after the first opens the address again, as Back does.
  let connections = 0;
  new MutationObserver(([{ target }]) => {
    if (/** @type {HTMLElement} */ (target).dataset.testConnectionState !== "CONNECTED") return;
    if (connections++) dispatchEvent(new PopStateEvent("popstate"));
  }).observe(document, { subtree: true, attributeFilter: ["data-test-connection-state"] });

  history.pushState = (data, title, address) => {
    const url = new URL(address ?? location.href, location.href);
    // Streamlit writes the next page's query on the page that is being left.
    if (used === "exit" && url.pathname === location.pathname) return;
    // A late answer, for a page that Back has left.
    if (wentBack && url.pathname !== location.pathname) return;
    if (used === "link" || url.pathname !== location.pathname) {
      push(data, title, url);
      return arrive();
    }
    const live = new URLSearchParams(location.search);
    const movesPlayer = PLAYER_PARAMS.some((name) => url.searchParams.has(name));
    for (const name of PLAYER_PARAMS) {
      const value = url.searchParams.get(name) ?? live.get(name);
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    const sorted = (/** @type {URLSearchParams} */ query) => String([...query].sort());
    if (used === "nothing") history.replaceState(data, title, url);
    else if (sorted(url.searchParams) !== sorted(live)) {
      push(data, title, url);
      used = "nothing"; // one act is one entry, however many writes it takes
    }
    if (movesPlayer) dispatchEvent(new Event("dtlab:step-set"));
  };
})();
