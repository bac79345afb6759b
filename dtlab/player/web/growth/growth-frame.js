// @ts-check
// What each panel shows at one step of a tree's growth.

import { bound } from "../core/markup.js";
import { amount } from "../core/numbers.js";
import { nodesOf } from "../panels/nodes.js";
import { BARRED, STANDINGS } from "./record.js";

/** @import { GrowthWords, Markup } from "#types" */
/** @import { Looking, Step } from "../core/board.js" */
/** @import { Probe } from "../core/panel.js" */
/** @import { GainState } from "../panels/gain.js" */

/** @typedef {import("./record.js").NodeRecord} NodeRecord */
/** @typedef {import("./growth.js").Growth} Growth */
/** @typedef {{tried?: number, lastTried: number, leader?: number, sentence: Markup}} Progress */

const FINISHED = { finished: true };
const MOST_BESIDE = 8; // guesses that fit in the sentence; more go in the ranking
const MOST_GUESSES = 5; // among the thresholds of a node with one column

/** @param {Growth} script @param {import("./growth.js").Position} position @param {NodeRecord | undefined} node
 * @param {Looking} looking @param {boolean} isLast
 * @returns {Step & {panels: {gain: GainState}}} */
export function growthFrame(script, position, node, looking, isLast) {
  const { words, order, searched, splits } = script.growth;
  const { turn, phase, offset } = position;
  const current = order[turn];
  const decided = phase === "decided";
  const state = { upto: turn + Number(decided), current, fadeOthers: true };
  const gain = { points: script.points, column: script.points.pair[0] ?? 0, dots: [] };
  const ending = isLast
    ? { tree: { overview: true }, rows: FINISHED, scatter: FINISHED }
    : undefined;
  if (!node || (phase === "candidate" && !node.holds(offset))) {
    const empty = node ? words.loadingCandidate : words.loading;
    const panels = { ranking: { values: { empty } }, gain, ...ending };
    return { sentence: [empty, isLast ? words.ending : ""], state, panels };
  }

  const progress = progressAt(node, position, words);
  const probed = probedCandidate(node, looking.probe, progress.lastTried);
  const tried = probed ?? progress.tried;
  let sentence = [progress.sentence, isLast ? words.ending : ""];
  if (probed !== undefined && probed !== progress.tried) {
    sentence = decided
      ? [bound(words.probe[node.data.standing[probed]], node.facts(probed, node.best))]
      : [soFar(node, probed, progress.leader, words)];
  }
  if (decided && looking.guess !== undefined) {
    sentence = verdict(script, node, node.numbered(looking.guess), Boolean(splits[turn]));
  }
  const asks = (phase === "opening" || phase === "guess") && node.best !== undefined;
  const offered = asks ? guessesAt(script, node, /** @type {number} */ (node.best)) : [];
  // A lesson may have a question of its own here, so its board keeps them out of the sentence.
  const beside = offered.length <= MOST_BESIDE && (script.growth.live || script.growth.holdBack);
  if (asks && beside) sentence = [sentence, " ", bound(words.guesses, { guesses: offered })];
  const guessing = asks && !beside;
  const guesses = guessing && offered;
  // Beside a table, the usual column would give the winner away.
  const usual = asks && words.leavesTitle ? 0 : gain.column;
  const asked = nodesOf(script.points).byId.get(current)?.up?.column ?? usual;
  const column = looking.probe?.column ?? (tried === undefined ? asked : node.columnOf(tried));
  const preview = looking.preview === undefined ? undefined : node.numbered(looking.preview);
  const cut = preview ?? (decided && !splits[turn] ? probed : tried);
  const empty = !searched[turn]
    ? words.unsearched
    : node.count
    ? words.untried
    : words.noCandidates;
  const rows = ranking(node, progress, decided, tried, Boolean(splits[turn]), words);
  const lit = !decided
    ? phase === "opening" ? ["plant"] : ["score"]
    : !searched[turn]
    ? ["stop"]
    : splits[turn]
    ? ["choose", "split"]
    : ["choose"];
  const code = { values: Object.fromEntries(lit.map((line) => [line, "step"])) };
  const line = !decided ? words.tagsSoFar[0] : splits[turn] ? words.winnerLine : words.tagUnused;
  const allLeaves = words.leavesTitle && cut === undefined ? { title: words.leavesTitle } : {};
  const counted = { count: node.count && amount(node.count), node: current };
  return {
    sentence,
    state: { ...state, trying: cut === undefined ? undefined : node.question(cut) },
    panels: {
      ranking: {
        title: !searched[turn]
          ? words.rulesTitle
          : decided
          ? bound(words.rankingTitle, counted)
          : !guessing
          ? words.rankingSoFar
          : node.pairs.length > 1
          ? words.guessColumn
          : words.guessQuestion,
        values: { rows, rules: node.rules, guesses, empty: rows.length || guessing ? "" : empty },
      },
      gain: { ...gain, column, ...along(script, node, column, tried, progress, line) },
      arithmetic: { values: node.working(tried, words) },
      ...(ending && { ...ending, rows: { ...FINISHED, ...allLeaves } }),
      pseudocode: code,
    },
  };
}

/** Each column's best; or, of one column, a few candidates evenly spaced about the winner.
 * @param {Growth} script @param {NodeRecord} node @param {number} best */
function guessesAt(script, node, best) {
  const stride = Math.ceil((node.end - node.first) / MOST_GUESSES);
  const offered = node.pairs.length > 1
    ? node.pairs.map((pair) => node.data.pairs.shown[pair])
    : node.candidatesOf(node.pairs[0]).filter((index) => (index - best) % stride === 0);
  return offered.map((index) => ({
    number: node.data.number[index],
    label: guessLabel(script, node, index),
  }));
}

/** @param {Growth} script @param {NodeRecord} node @param {number} index */
function guessLabel({ points }, node, index) {
  return node.pairs.length > 1 ? points.axes[node.columnOf(index)].name : node.question(index).test;
}

/** @param {Growth} script @param {NodeRecord} node @param {number} guess @param {boolean} splits */
function verdict(script, node, guess, splits) {
  const { guessed, probe } = script.growth.words;
  const standing = node.data.standing[guess];
  const mark = guessed[Math.min(standing, guessed.length - 1)];
  const why = guess === node.best
    ? ""
    : [bound(probe[standing], node.facts(guess, node.best)), " "];
  const label = guessLabel(script, node, guess);
  return [bound(mark, { guess: label }), " ", why, why && splits ? "" : node.sentence];
}

/** How far the search of a node has come. @param {NodeRecord} node @param {import("./growth.js").Position} position @param {GrowthWords} words @returns {Progress} */
function progressAt(node, { phase, offset }, words) {
  const { pairs } = node.data;
  if (phase === "decided") {
    return { tried: node.best, lastTried: Infinity, leader: node.best, sentence: node.sentence };
  }
  if (phase === "candidate") {
    const tried = node.numbered(offset);
    const leader = leaderAt(node, tried);
    return { tried, lastTried: tried, leader, sentence: soFar(node, tried, leader, words) };
  }
  if (phase === "feature") {
    const pair = node.pairs[offset];
    const [tried, lastTried] = [pairs.shown[pair], pairs.first[pair + 1] - 1];
    const leader = leaderAt(node, lastTried);
    const facts = {
      ...node.facts(tried, leader),
      tried: amount(node.triedOf(pair)),
    };
    const sentence = bound(words.feature[node.against(tried, leader)], facts);
    return { tried, lastTried, leader, sentence };
  }
  return { lastTried: -1, sentence: bound(words[phase], { held: node.held }) };
}

/** @param {NodeRecord} node @param {number} candidate */
function leaderAt(node, candidate) {
  const back = node.data.leaderBack[candidate];
  return back < 0 ? undefined : candidate - back;
}

/** @param {NodeRecord} node @param {number} candidate @param {number | undefined} leader @param {GrowthWords} words */
function soFar(node, candidate, leader, words) {
  return bound(words.candidate[node.against(candidate, leader)], node.facts(candidate, leader));
}

/** A column's best among the candidates tried. @param {NodeRecord} node @param {number} pair @param {number} lastTried */
function bestOf(node, pair, lastTried) {
  const last = Math.min(node.data.pairs.first[pair + 1] - 1, lastTried);
  return last < node.data.pairs.first[pair] ? undefined : last - node.data.columnLeaderBack[last];
}

/** @param {NodeRecord} node @param {Probe | undefined} probe @param {number} lastTried */
function probedCandidate(node, probe, lastTried) {
  const pair = node.pairs.find((each) => node.data.pairs.column[each] === probe?.column);
  if (pair !== undefined) return bestOf(node, pair, lastTried);
  return probe?.candidate === undefined ? undefined : node.numbered(probe.candidate);
}

/** @param {NodeRecord} node @param {Progress} progress @param {boolean} decided @param {number | undefined} tried @param {boolean} splits @param {GrowthWords} words */
function ranking(node, { lastTried, leader }, decided, tried, splits, words) {
  const { data } = node;
  const scores = decided && data.score || data.gain;
  const listed = node.pairs.flatMap((pair) => {
    const index = bestOf(node, pair, lastTried);
    return index === undefined ? [] : [{ index, rank: data.pairs.rank[pair] }];
  });
  const barred = (/** @type {number} */ index) => Number(data.standing[index] === BARRED);
  listed.sort((a, b) =>
    decided
      ? a.rank - b.rank
      : barred(a.index) - barred(b.index) || data.height[b.index] - data.height[a.index]
  );
  const top = Math.max(...listed.map(({ index }) => scores[index]), 1);
  return listed.map(({ index }) => {
    const standing = decided ? data.standing[index] : node.against(index, leader);
    const tag = !decided
      ? words.tagsSoFar[standing]
      : standing === 0 && !splits
      ? words.tagUnused
      : words.tags[standing];
    return {
      index: data.number[index],
      tag,
      test: node.question(index).test,
      score: node.score(scores[index]),
      share: `${100 * Math.max(0, scores[index]) / top}%`,
      standing: STANDINGS[standing],
      shown: tried !== undefined && node.columnOf(tried) === node.columnOf(index),
    };
  });
}

/** The gain panel's curve or bars. @param {Growth} script @param {NodeRecord} node @param {number} column @param {number | undefined} tried @param {Progress} progress @param {string} label */
function along(script, node, column, tried, { lastTried, leader }, label) {
  const { data } = node;
  const { words } = script.growth;
  if (data.bars[column]) {
    return {
      title: words.weightsTitle,
      bars: bars(script, node, column, tried),
      barsMarkup: words.bars,
    };
  }
  const pair = node.pairs.find((each) => data.pairs.column[each] === column);
  const candidates = pair === undefined || lastTried < 0 ? [] : node.candidatesOf(pair);
  const dots = candidates.filter((index) => Number.isFinite(data.threshold[index])).map((
    index,
  ) => ({
    index: data.number[index],
    x: data.threshold[index],
    y: node.height(index),
    barred: data.standing[index] === BARRED,
    missingLeft: data.missingBranch[index] === 0 && data.learnsMissing,
  }));
  const heights = node.pairs.map((each) => node.height(data.pairs.shown[each]));
  const top = dots.reduce((most, dot) => Math.max(most, dot.y), Math.max(0, ...heights));
  const isSample = pair !== undefined && dots.length && candidates.length < node.triedOf(pair);
  const hint = isSample
    ? bound(words.sampleHint, { drawn: amount(dots.length), tried: amount(node.triedOf(pair)) })
    : dots.some((dot) => dot.missingLeft)
    ? words.missingLeft
    : dots.length > 1
    ? words.dragHint
    : "";
  const bar = leader !== undefined && { y: node.height(leader), label };
  const title = dots.length ? {} : { title: words.barsTitle };
  return {
    ...title,
    dots,
    top,
    tried: tried === undefined ? undefined : data.number[tried],
    lastTried: data.number[lastTried] ?? lastTried,
    bar,
    hint,
  };
}

/** @param {Growth} script @param {NodeRecord} node @param {number} column @param {number | undefined} tried */
function bars({ points, growth: { words } }, node, column, tried) {
  const { first, code, weight, held } = node.data.bars[column];
  const question = tried !== undefined && node.columnOf(tried) === column
    ? node.question(tried)
    : undefined;
  const byClass = points.inks[0].name !== undefined;
  const cells = Array.from(
    { length: first[node.place + 1] - first[node.place] },
    (_, i) => first[node.place] + i,
  );
  const heaviest = cells.reduce((most, cell) => Math.max(most, weight[cell]), 0);
  const branchOf = (/** @type {number} */ cell) =>
    code[cell] < 0
      ? question?.missingBranch
      : question?.groups?.findIndex((group) => group.includes(code[cell]));
  const ordered = cells.map((cell) => ({ cell, branch: branchOf(cell) ?? 0 })).sort((a, b) =>
    a.branch - b.branch
  );
  return ordered.map(({ cell, branch }, index) => ({
    name: code[cell] < 0 ? words.missing : points.axes[column].categories?.[code[cell]],
    count: amount(weight[cell]),
    mean: byClass ? "" : node.score(held[cell] * 10 ** node.decimals),
    width: `${100 * weight[cell] / heaviest}%`,
    parted: index > 0 && branch !== ordered[index - 1].branch,
    parts: byClass
      ? points.inks.map(({ colour }, k) => ({
        colour,
        size: held[cell * points.inks.length + k] / weight[cell],
      }))
      : [{ colour: "var(--dt-quiet)", size: 1 }],
  }));
}
