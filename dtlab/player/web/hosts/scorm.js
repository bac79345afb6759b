// @ts-check
// Both pages of a SCORM package. The reader loads a new page for the map, each lesson and the
// review, and an LMS allows one session a launch. So the launch page holds the session and the
// work, and the reader comes and goes in its frame.

import { make } from "../core/markup.js";
import { CourseView } from "../reader/course.js";
import { hasBegun } from "../reader/map.js";
import { button, countOf } from "../reader/parts.js";
import { download } from "../reader/saved.js";
import { LmsWork } from "../scorm/lms-work.js";
import { findApi, LmsSession } from "../scorm/session.js";

const REOPEN = "Close this lesson, and open it again from your course's page.";
const TROUBLES = {
  "no-lms": "No learning platform was found, so your progress and score are not being saved. " +
    "Open this lesson from your course's page.",
  "not-begun": "Your learning platform did not give us your saved progress, so nothing is being " +
    `saved. ${REOPEN}`,
  "newer": "A newer edition of this lesson saved your progress, and this one cannot read it. " +
    "Nothing is being saved. Please tell your teacher.",
  "not-committed": "Your learning platform has not saved your latest work. " +
    "Keep this page open, and check your connection.",
};

/** @param {import("#types").ScormPlan} plan */
function launch(plan) {
  const api = findApi(window);
  const session = api && new LmsSession(api);
  const work = new LmsWork(plan, session);
  Object.assign(window, { dtlabWork: work });
  const resumes = plan.lessons.some(({ slug }) => hasBegun(slug, work));
  const src = plan.reader + (resumes ? "?resume" : "");
  const frame = make("iframe", { src, title: plan.title, allow: "fullscreen" });
  frame.onload = () => frame.focus(); // for the reader's keys
  document.body.append(troubleBanner(work), frame);
  addEventListener("online", () => work.save());
  addEventListener("pagehide", () => {
    work.save(true);
    session?.finish();
    document.body.replaceChildren(); // Back may bring the page out again for someone else
  });
}

/** @param {LmsWork} work */
function troubleBanner(work) {
  const said = make("span");
  const retry = button("Try again", () => work.save());
  const keep = button("Download my work", () => download(work));
  const banner = make("aside.banner", { role: "alert" }, said, " ", retry, keep);
  work.onSave = () => {
    banner.hidden = !work.trouble;
    banner.dataset.trouble = work.trouble ?? "";
    said.textContent = work.trouble ? TROUBLES[work.trouble] : "";
    retry.hidden = work.trouble !== "not-committed";
  };
  work.onSave();
  return banner;
}

/** In place of the hand-in form. @param {LmsWork} work */
function scoreSection(work) {
  const { right, tried, of, completed } = work.score;
  const lines = [
    tried && `You have ${right} of ${countOf(of, "question")} right.`,
    tried > right && "A question that you missed still earns its mark if you solve it later.",
    completed
      ? "You have completed this activity."
      : "To complete this activity, try every question and go on to the end.",
    "Your progress and score go to your learning platform as you work, with nothing to hand in.",
  ];
  const told = lines.slice(0, work.trouble ? -1 : undefined).filter(Boolean).join(" ");
  return make("section.hand-in", {}, make("h2", {}, "Your score"), make("p", {}, told));
}

/** @param {import("#types").ReaderPage} page */
function read(page) {
  /** @type {LmsWork | undefined} */
  const work = frameElement && Reflect.get(parent, "dtlabWork");
  if (work) return new CourseView(document.body, page, work, () => scoreSection(work)).open();
  const said = "This page cannot save your work by itself. Go back to the lesson's own tab, or " +
    "open the lesson from your course's page.";
  document.body.append(make("aside.banner", { role: "alert" }, said));
}

const plan = document.getElementById("scorm-plan");
if (plan) launch(JSON.parse(plan.textContent));
else read(JSON.parse(document.getElementById("reader-page")?.textContent ?? ""));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
