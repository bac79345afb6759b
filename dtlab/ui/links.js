// @ts-check
// The course is a page of its own, so the menu's link to it leaves Streamlit.
if (!("dtLinks" in document.documentElement.dataset)) {
  document.documentElement.dataset.dtLinks = "";
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (link instanceof HTMLAnchorElement && link.pathname.endsWith("/learn")) {
      event.stopPropagation();
    }
  }, true);
}

// A link must show what it leads to. Streamlit leaves a phone's menu open over the new page, and
// stays at the foot of the page when a link there only changes the settings.
// Assigned and not added, since this script may run again.
document.onclick = ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[data-testid=stSidebarNavLink]")) {
    const close = document.querySelector("[data-testid=stSidebarCollapseButton] button");
    if (close instanceof HTMLElement) close.click();
  } else if (target.closest(".st-key-dt-footer a")) {
    document.querySelector("[data-testid=stMain]")?.scrollTo({ top: 0 });
  }
};
