// @ts-check
// The page that lessons/page.py writes, whether the app serves it or it is a published file.

import { CourseView } from "../reader/course.js";

/** @type {import("#types").ReaderPage} */
const page = JSON.parse(document.getElementById("reader-page")?.textContent ?? "");
new CourseView(document.body, page).open();

// A page that Back brings out of the browser's memory would show progress as it was.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
