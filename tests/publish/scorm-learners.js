// For test_scorm.py: gives each learner's answers in a session, and then opens a second one.

import { LmsWork } from "../../dtlab/player/web/scorm/lms-work.js";

const { plan, learners } = await new Response(Deno.stdin.readable).json();

function attend({ suspended = "", answers = [], finished = [] }) {
  const kept = { suspend_data: suspended };
  const session = {
    begin: () => ({ suspended: kept.suspend_data, status: "", name: "", id: "" }),
    commit: (values) => Object.assign(kept, values),
  };
  const work = new LmsWork(plan, session);
  const lessons = {};
  for (const [slug, id, texts] of answers) {
    lessons[slug] ??= { stop: 60, reached: 60, finished: finished.includes(slug), answers: {} };
    lessons[slug].answers[id] = texts;
  }
  work.load(JSON.stringify({ ...JSON.parse(work.handIn().text), lessons }));
  work.save();
  const left = { ...kept };
  const again = new LmsWork(plan, session);
  return { left, resumed: kept, trouble: again.trouble, handIn: again.handIn().text };
}

console.log(JSON.stringify(learners.map(attend)));
