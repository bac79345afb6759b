// @ts-check
// The lessons' reader, fed a stop at a time by a room, which also decides where it goes.

import { Files } from "../reader/files.js";
import { filled } from "../reader/parts.js";
import { Reader } from "../reader/reader.js";

/** @import { LessonStop, RoomPage, StopView } from "#types" */
/** @import { AnswerBook } from "../reader/answer-book.js" */

/** @param {LessonStop | null} stop */
function wordsOf(stop) {
  return stop?.passages.map(({ blocks }) => JSON.stringify(blocks)) ?? [];
}

export class ServedReader extends Reader {
  /**
   * @param {RoomPage} page @param {StopView} view @param {AnswerBook} book @param {Node[]} tools
   * @param {(stop: number) => void} wanted asks the room for a stop
   */
  constructor(page, view, book, tools, wanted) {
    const { slug, title } = view;
    const stops = Array.from({ length: view.stops }, () => ({ heading: "", passages: [] }));
    const ending = filled("div", "");
    super(document.body, { slug, title, stops }, {
      files: new Files(page.files),
      page: { app: null, plotly: page.plotly },
      book,
      place: "",
      tools,
      moved: () => {},
      ending: () => [ending],
    });
    this.ending = ending;
    this.wanted = wanted;
    /** @type {StopView | undefined} */
    this.view = undefined;
  }

  /** @override @param {number} stop */
  go(stop) {
    if (stop >= 1 && stop <= this.count + 1) this.wanted(stop);
  }

  /** A link to a stop asks for it, and leaves the address as it was. @override */
  followAddress() {
    const stop = this.addressed();
    history.replaceState(null, "", location.pathname + location.search);
    if (stop) this.go(stop);
  }

  /** The words stay in place wherever they can, since a learner may be typing among them.
   * @param {StopView} view @returns {boolean} whether the picture has changed */
  take(view) {
    const [before, picture] = [this.view, JSON.stringify(this.words?.picture)];
    const [had, has] = [wordsOf(before?.content ?? null), wordsOf(view.content)];
    const rounds = Object.entries(before?.standings ?? {});
    const stays = before?.stop === view.stop && had.every((words, at) => words === has[at]) &&
      rounds.every(([id, { round }]) => view.standings[id]?.round === round);
    this.view = view;
    this.ending.replaceChildren(filled("div", view.ending));
    if (view.content) Object.assign(this.lesson.stops[view.stop - 1], view.content);
    if (!stays) this.open(view.stop);
    else if (JSON.stringify([before.content, before.standings]) !== JSON.stringify([view.content, view.standings])) {
      this.words?.questions.forEach((question) => question.show());
      this.answered();
    }
    const changed = JSON.stringify(this.words?.picture) !== picture;
    if (changed && stays && has.length > had.length) this.pointTo(this.stage.element);
    return changed;
  }

  /** @param {number} step -1 leaves the picture where it is */
  async showStep(step) {
    await this.shown;
    const { board } = this.stage;
    if (step >= 0 && board.isPlayer) board.settleOn(step);
  }
}

/** @param {StopView | undefined} view @param {string} id @returns {import("../reader/answer-book.js").Standing} */
export function standingIn(view, id) {
  const { tries = [], settled = false, solution, awaiting } = view?.standings[id] ?? {};
  const rightFirstTime = tries[0]?.mark.right ?? false;
  return { tries, settled, rightFirstTime, solution: solution ?? undefined, awaiting };
}
