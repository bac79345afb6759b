// @ts-check
// Whose work this is, and handing it in.

import { countAnswers, LONGEST_NAME } from "../core/hand-in.js";
import { make } from "../core/markup.js";
import { button, countOf } from "./parts.js";

/** @import { SavedWork } from "../core/saved-work.js" */

/**
 * Take up the work that this browser holds if it has no name, and say so, since on a shared
 * computer it may be another learner's. Named work is asked about first.
 * @param {SavedWork} work @returns {HTMLElement[]} the question, if there is one
 */
export function welcomeBack(work) {
  const others = work.isEmpty ? work.others() : [];
  if (!others.length || work.startedAfresh) return [];
  if (others.length === 1 && !others[0].name) {
    work.resume(others[0].id);
    const said = "Welcome back. This is the work that this browser saved. ";
    return [make("aside.banner", {}, said, afreshButton(work))];
  }
  const choices = others.map((other) =>
    button(
      other.name || `No name, ${countOf(countAnswers(other), "answer")}`,
      () => (work.resume(other.id), location.reload()),
    )
  );
  const banner = make(
    "aside.banner",
    {},
    "This browser holds saved work. Is it yours? ",
    ...choices,
  );
  banner.append(button("No, I am new", () => (work.startAfresh(), banner.remove())));
  return [banner];
}

/** Says so whenever the browser cannot keep the work. @param {SavedWork} work */
export function storageWarning(work) {
  const banner = make(
    "aside.banner",
    { role: "alert" },
    "This browser is not saving your work. Download it before you leave this page. ",
    button("Download my work", () => download(work)),
  );
  const check = () => banner.hidden = work.saving || work.isEmpty;
  check();
  addEventListener("dtlab:lesson-changed", check, true);
  return banner;
}

/** @param {SavedWork} work */
export function handInForm(work) {
  const [name, id] = [work.name, work.studentId].map((value) =>
    make("input", { type: "text", value, maxlength: LONGEST_NAME })
  );
  name.autocomplete = "name";
  name.onchange = id.onchange = () => work.rename(name.value, id.value);
  const status = make("p", { role: "status" });
  const save = button("Download my work", () => {
    work.rename(name.value, id.value);
    status.textContent = `Your work is in ${download(work)}.`;
    status.scrollIntoView({ block: "center" });
  }, work.needsDownload ? ".primary" : "");
  const file = make("input", { type: "file", accept: ".json,application/json", hidden: "" });
  file.onchange = async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    if (!work.load(await chosen.text())) return location.reload();
    status.textContent =
      `${chosen.name} could not be opened as saved work, so nothing was changed.`;
    status.scrollIntoView({ block: "center" });
    file.value = "";
  };
  const afresh = afreshButton(work);
  afresh.hidden = work.isEmpty;
  return make(
    "section.hand-in",
    {},
    make("h2", {}, "Keep your work, or hand it in"),
    make(
      "p",
      {},
      "Your progress is saved in this browser only, and a browser may clear it after a week away. " +
        "Download it to keep it, to carry on elsewhere, or to give it to your teacher.",
    ),
    make(
      "div.fields",
      {},
      make("label", {}, "Your name", name),
      make("label", {}, "Student ID, if you have one", id),
    ),
    make("div.choices", {}, save, button("Open saved work", () => file.click()), afresh, file),
    status,
  );
}

/** @param {SavedWork} work */
function afreshButton(work) {
  return button("Someone else? Start afresh", () => {
    work.startAfresh();
    const address = new URL(location.href);
    address.hash = ""; // the other learner's stop
    history.replaceState(null, "", address);
    location.reload();
  }, ".quiet");
}

/** @param {SavedWork} work @returns {string} the file's name */
export function download(work) {
  const { text, fileName } = work.handIn();
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  make("a", { href, download: fileName }).click();
  return fileName;
}
