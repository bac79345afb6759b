// @ts-check
// What a visitor takes away, by a download or a copy, must be made from the values on screen.
//
// A box sends its value only when it is left, which may be by the very press on the button. The
// button then still stands for the old value, or is replaced in mid-press. So a press that comes
// while the server is behind is held, and made again once the page has caught up.
(() => {
  if ("dtTakeaways" in document.documentElement.dataset) return;
  document.documentElement.dataset.dtTakeaways = "";

  const BUTTONS = ".stDownloadButton button, [data-copies]";
  const CHOICES = ".stButtonGroup, .stSlider, .stNumberInput button, [role=option]";
  const NO_RUN = 2500; // milliseconds after which a change that sent nothing is taken to be none
  const QUIET = 150; // milliseconds for the last of a run to be drawn
  const app = /** @type {HTMLElement} */ (document.querySelector("[data-testid=stApp]"));

  let behindUntil = 0;
  const isRunning = () => app.dataset.testScriptState !== "notRunning";
  let unanswered = false;
  const isBehind = () => unanswered || isRunning() || performance.now() < behindUntil;
  const expectRun = () => behindUntil = performance.now() + NO_RUN;

  // The page shows a run only once the server has answered, which a slow network can put off.
  const send = WebSocket.prototype.send;
  /** @this {WebSocket} @param {string | Blob | BufferSource} message */
  WebSocket.prototype.send = function (message) {
    if (!unanswered && performance.now() < behindUntil) {
      unanswered = true;
      const listening = new AbortController();
      for (const type of ["message", "close"]) {
        this.addEventListener(type, () => {
          listening.abort();
          unanswered = false;
          expectRun();
        }, { signal: listening.signal });
      }
    }
    send.call(this, message);
  };

  let wasRunning = false;
  new MutationObserver(() => {
    if (isRunning()) behindUntil = 0;
    else if (wasRunning) behindUntil = Math.max(behindUntil, performance.now() + QUIET);
    wasRunning = isRunning();
  }).observe(app, { attributeFilter: ["data-test-script-state"] });

  /** @param {Event} event @param {string} selector */
  const within = ({ target }, selector) =>
    target instanceof Element ? target.closest(selector) : null;

  addEventListener("change", (event) => within(event, ".dt-board") || expectRun(), true);
  addEventListener("click", (event) => within(event, CHOICES) && expectRun(), true);
  addEventListener("keydown", (event) => {
    const picks = /^(Arrow|Enter)/.test(event.key);
    if (picks && within(event, ".stSlider, .stNumberInput, [role=combobox]")) expectRun();
  }, true);

  const shown = () =>
    [...document.querySelectorAll(BUTTONS)].filter((button) => button.getClientRects().length);
  const held = new Set(); // labels
  let replaying = false;

  /** @param {Element} button */
  async function hold(button) {
    const [label, place] = [button.textContent ?? "", shown().indexOf(button)];
    const page = location.pathname;
    if (held.has(label)) return;
    held.add(label);
    button.setAttribute("aria-busy", "true");
    while (isBehind()) await new Promise((resume) => setTimeout(resume, 50));
    button.removeAttribute("aria-busy");
    held.delete(label);
    const now = button.isConnected
      ? button
      : shown().find((each) => each.textContent === label) ?? shown()[place];
    if (location.pathname !== page || !(now instanceof HTMLElement)) return;
    replaying = true;
    now.click();
    replaying = false;
  }

  /** @type {Element | null} */
  let pressed = null;
  addEventListener("pointerdown", (event) => pressed = within(event, BUTTONS), true);
  addEventListener("pointerup", (event) => {
    const button = within(event, BUTTONS);
    if (button && pressed && !pressed.isConnected) hold(button); // no click will follow
  }, true);

  addEventListener("click", (event) => {
    const button = within(event, BUTTONS);
    if (!button) return;
    if (!replaying && (isBehind() || held.has(button.textContent ?? ""))) {
      event.stopImmediatePropagation();
      hold(button);
    } else if (button instanceof HTMLElement && button.dataset.copies) {
      copy(document.querySelector(button.dataset.copies), button);
    }
  }, true);

  /** `navigator.clipboard` does not exist on plain http. @param {Element | null} text @param {HTMLElement} button */
  function copy(text, button) {
    const status = button.parentElement?.querySelector("[role=status]");
    if (!text || !(status instanceof HTMLElement)) return;
    getSelection()?.selectAllChildren(text);
    const copied = document.execCommand("copy");
    status.textContent = (copied ? status.dataset.done : status.dataset.failed) ?? "";
    if (copied) getSelection()?.removeAllRanges();
    setTimeout(() => status.textContent = "", 5000);
  }
})();
