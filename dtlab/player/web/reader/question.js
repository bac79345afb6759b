// @ts-check
// One question: a way to answer it, and then its verdict.

import { LONGEST, mark } from "../core/answers.js";
import { fill, make } from "../core/markup.js";
import { button, filled } from "./parts.js";

/** @import { LessonQuestion } from "#types" */
/** @import { AnswerBook, Mark, Standing } from "./answer-book.js" */

/** @type {Partial<Record<LessonQuestion["kind"], string>>} */
const IN_THE_PICTURE = {
  cut: "Drag the cut in the picture, or type a threshold.",
  node: "Click or tap a node in the picture.",
  setting: "Use the slider above the picture.",
  tree: "Choose in the picture.",
  forest: "Choose in the picture.",
};

export class QuestionView {
  /**
   * @param {LessonQuestion} question
   * @param {AnswerBook} book
   * @param {{setting: () => string, typed: (text: string) => void, changed: () => void}} around
   */
  constructor(question, book, around) {
    this.question = question;
    this.book = book;
    this.around = around;
    const { id, kind, guess, prompt, options } = question;
    const asked = filled("div.asked", prompt);
    asked.id = `asked-${id}`;
    this.field = make("input", {
      type: "text",
      autocomplete: "off",
      enterkeyhint: "done",
      maxlength: LONGEST,
      "aria-label": "Your answer",
      "aria-describedby": asked.id,
    });
    this.field.oninput = () => around.typed(this.field.value);
    this.options = options.map(({ value, label }) => {
      const option = button("", () => this.answer(value), ".offered");
      option.value = value;
      option.append(filled("span", label));
      return option;
    });
    this.check = make("button.primary");
    const typed = kind === "number" || kind === "numbers" || kind === "cut";
    this.form = make("form", {}, ...typed ? [this.field] : [], this.check);
    this.form.hidden = !typed && kind !== "setting";
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.answer(typed ? this.field.value.trim() : around.setting());
    };
    this.how = make("p.how", {}, IN_THE_PICTURE[kind] ?? "");
    this.feedback = make("div.feedback", { role: "status", tabindex: -1 });
    this.giveUp = button("Show me the answer", () => this.reveal(), ".quiet.give-up");
    const unmarked = this.isGame ? "Grow a tree" : "Make a guess";
    this.element = make(
      "section.lesson-question",
      { "data-question": id, "data-kind": kind },
      make("p.tag", {}, guess ? `${unmarked}. It is not marked.` : "Your turn"),
      asked,
      this.how,
      make("div.offers", { role: "group", "aria-labelledby": asked.id }, ...this.options),
      this.form,
      this.feedback,
      this.giveUp,
    );
    this.field.value = this.standing.awaiting?.text || (this.standing.tries.at(-1)?.text ?? "");
    this.show();
  }

  /** Whether it is a tree to grow, which has no right answer. */
  get isGame() {
    return this.question.kind === "tree" || this.question.kind === "forest";
  }

  /** Whether it is answered in a picture of its own, in place of the author's. */
  get bringsPicture() {
    return this.isGame || this.question.kind === "cut";
  }

  /** What the picture should show for it: the right answer once that is known, or the last try. */
  get latestAnswer() {
    const { tries, solution } = this.standing;
    const last = tries.at(-1);
    return last?.mark.right ? last.text : solution?.answer ?? last?.text;
  }

  /** The last thing that must be in sight to answer it. */
  get answeredAt() {
    return this.options.at(-1) ?? (this.form.hidden ? this.how : this.form);
  }

  get standing() {
    return this.book.standing(this.question);
  }

  /** @param {string} text */
  async answer(text) {
    const { settled, awaiting } = this.standing;
    if (this.element.hasAttribute("data-settled") || awaiting?.open === false) return;
    // It may have been settled in another tab, which this one then shows.
    const earned = settled ? undefined : await this.book.answer(this.question, text);
    this.show(earned);
    this.around.changed();
    if (this.isGame) return;
    for (const part of [this.giveUp, this.feedback]) part.scrollIntoView({ block: "nearest" });
  }

  reveal() {
    this.book.giveUp(this.question);
    const { solution } = this.standing;
    if (solution) this.around.typed(solution.answer); // a slider or a cut moves there
    this.show();
    this.around.changed();
  }

  /** @param {Mark} [latest] the mark just earned, which may repeat an earlier try or be no try */
  show(latest) {
    const { standing } = this;
    const { tries, settled, solution, awaiting } = standing;
    const closed = settled || awaiting?.open === false;
    const earned = latest ?? tries.at(-1)?.mark;
    const hadFocus = this.element.contains(document.activeElement);
    const marked = earned?.readable ? earned : tries.at(-1)?.mark;
    if (marked) this.element.dataset.result = marked.right ? "right" : "wrong";
    else delete this.element.dataset.result;
    this.element.toggleAttribute("data-settled", settled);
    for (const option of this.options) {
      const tried = tries.find(({ text }) => text === option.value)?.mark;
      const isRight = tried?.right ?? (solution && mark(solution.key, option.value).right);
      option.dataset.standing = isRight ? "right" : tried ? "wrong" : "";
      option.ariaPressed = awaiting ? String(option.value === awaiting.text) : null;
      option.disabled = closed;
    }
    for (const control of this.form.querySelectorAll("input, button")) {
      control.toggleAttribute("disabled", closed);
    }
    const what = this.question.kind === "setting" ? " this setting" : "";
    this.check.textContent = `${awaiting ? "Send" : "Check"}${what}`;
    this.field.ariaInvalid = String(earned?.readable === false);
    this.how.hidden = closed || !this.how.textContent;
    this.giveUp.hidden = settled || !tries.length;
    fill(this.feedback, this.verdict(standing, earned));
    if (settled && hadFocus) this.feedback.focus({ preventScroll: true });
  }

  /** The sliders may have moved on to the answer, so the verdict says what it is about. */
  get lastSetting() {
    const { tries, solution } = this.standing;
    const entries = solution?.key.form === "choice" ? solution.key.entries : [];
    const tried = entries.find(({ option }) => option === tries.at(-1)?.text);
    return tried ? ["You chose ", tried.label, ". "] : "";
  }

  /** @param {Standing} standing @param {Mark | undefined} earned */
  verdict({ settled, solution, awaiting }, earned) {
    const { guess, hint } = this.question;
    if (earned && !earned.readable) return block("p", earned.feedback);
    if (awaiting) return block("p.awaiting", awaiting.note);
    const after = [block("div.explanation", solution?.explanation ?? "")];
    if (this.isGame) return after;
    if (earned?.right) {
      return [said("right", guess ? "Good guess." : "Right.", earned.feedback), ...after];
    }
    const why = solution ? mark(solution.key, solution.answer).feedback : "";
    const answer = block("p", ["The answer: ", block("b", solution?.label ?? ""), why && ". ", why]);
    if (settled && earned) {
      const chosen = this.question.kind === "setting" ? this.lastSetting : "";
      return [said("wrong", "Not this time.", [chosen, earned.feedback]), answer, ...after];
    }
    if (settled) return [answer, ...after];
    if (!earned) return "";
    const help = hint ? block("div.hint", [block("b", "Hint. "), hint]) : "";
    return [said("wrong", "Not yet.", earned.feedback || "Try again."), help];
  }
}

/** @param {string} selector @param {import("#types").Markup} children */
function block(selector, children) {
  const [tag, ...classes] = selector.split(".");
  return { tag, attrs: { class: classes.join(" ") }, children };
}

/** @param {string} look @param {string} verdict @param {import("#types").Markup} why */
function said(look, verdict, why) {
  return block(`div.said.${look}`, [block("b", verdict), " ", why]);
}
