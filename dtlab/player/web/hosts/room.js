// @ts-check
// The page that room/routes.py writes: a learner's phone, the projector, or the teacher's view.

import { Door } from "../room/door.js";
import { LearnerScreen } from "../room/learner.js";
import { RoomLink } from "../room/link.js";
import { ProjectorScreen } from "../room/projector.js";
import { Seat } from "../room/seat.js";
import { TeacherScreen } from "../room/teacher.js";

/** @type {import("#types").RoomPage} */
const page = JSON.parse(document.getElementById("reader-page")?.textContent ?? "");
const code = (new URLSearchParams(location.search).get("code") ?? "").toUpperCase()
  .replace(/[^A-Z0-9]/g, "").slice(0, 20);
const seat = page.role === "learner" && code ? new Seat(code) : undefined;
const link = new RoomLink(`${page.files}socket`, { role: page.role, code, token: seat?.token ?? "" });
const door = new Door(link, `${page.files}key`, code);
const learner = seat && new LearnerScreen(page, link, seat);
const projector = page.role === "projector" ? new ProjectorScreen(page, link) : undefined;
const teacher = page.role === "teacher" ? new TeacherScreen(link) : undefined;

link.open((message) => {
  if (message.kind === "press") return projector?.press(message.by);
  document.title = [message.title, "Decision Tree Lab"].filter(Boolean).join(" · ");
  door.show(message.kind === "door" ? message : undefined);
  if (message.kind === "learner") learner?.show(message);
  else if (message.kind === "projector") projector?.show(message);
  else if (message.kind === "teacher") teacher?.show(message);
});
