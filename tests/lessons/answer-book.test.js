import assert from "node:assert/strict";
import { KeyedBook, PassingAnswers } from "../../dtlab/player/web/reader/answer-book.js";

const entries = [{ option: "a", right: false }, { option: "b", right: true }]
  .map((entry) => ({ ...entry, label: "", feedback: "", mistake: "" }));
const solution = { key: { form: "choice", entries, otherwise: "", unreadable: "?" } };

async function after(texts, guess = false) {
  const [book, question] = [new KeyedBook(new PassingAnswers(), "shown"), {
    id: "q",
    guess,
    solution,
  }];
  for (const text of texts) await (text ? book.answer(question, text) : book.giveUp(question));
  const { tries, settled, rightFirstTime, solution: given } = book.standing(question);
  assert.equal(Boolean(given), settled);
  return [tries.length, settled, rightFirstTime];
}

Deno.test("a question stays open until it is right, and then takes no more", async () => {
  assert.deepEqual(await after(["a"]), [1, false, false]);
  assert.deepEqual(await after(["a", "b", "a"]), [2, true, false]);
  assert.deepEqual(await after(["b"]), [1, true, true]);
});

Deno.test("text that is no answer is no try", async () => {
  assert.deepEqual(await after(["c", "b"]), [1, true, true]);
});

Deno.test("an answer that was shown cannot then be given", async () => {
  assert.deepEqual(await after(["", "b"]), [0, true, false]);
});

Deno.test("a guess has one try", async () => {
  assert.deepEqual(await after(["a", "b"], true), [1, true, false]);
});
