// @ts-check
// The page that lessons/course.py writes, whether the app serves it or it is a published file.

import { SavedWork } from "../core/saved-work.js";
import { CourseView } from "../reader/course.js";

/** @type {import("#types").ReaderPage} */
const page = JSON.parse(document.getElementById("reader-page")?.textContent ?? "");
// Sites on one host or disk share the browser's storage, and their lessons may share names.
const scope = page.app === null ? new URL(".", location.href).pathname : "";
const work = new SavedWork({ scope, lessons: page.course.lessons });
new CourseView(document.body, page, work).open();

// A page that Back brings out of the browser's memory would show progress as it was.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
