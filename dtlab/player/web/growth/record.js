// @ts-check
// Looks things up in the record that player/candidate_record.py packed.

import { bound } from "../core/markup.js";
import { amount, dateText, fixed, numberText } from "../core/numbers.js";

/** @import { CandidateRecord, GrowthWords, Markup, RowsSpec } from "#types" */

/** The values of `Standing`, in views/story.py. */
export const STANDINGS = ["leads", "ties", "trails", "barred", "second", "low", "untried"];
export const BARRED = STANDINGS.indexOf("barred");

export class PackedRecord {
  /** @param {CandidateRecord} packed @param {RowsSpec} points the rows panel's spec, for its axes and inks */
  constructor(packed, points) {
    this.data = packed;
    this.points = points;
    this.places = new Map(
      packed.nodes.id.map((id, place) => [id, place]),
    );
    // The groups of rows are the nodes, then the columns, then each candidate's branches.
    let group = packed.nodes.id.length + packed.pairs.column.length;
    this.firstBranch = Int32Array.from(packed.branchCount, (count) => (group += count) - count);
  }

  /** @param {number} id */
  at(id) {
    const place = this.places.get(id);
    return place === undefined ? undefined : new NodeRecord(this, place);
  }
}

export class NodeRecord {
  /** @param {PackedRecord} record @param {number} place */
  constructor(record, place) {
    const { nodes } = record.data;
    this.record = record;
    this.data = record.data;
    this.place = place;
    this.first = nodes.first[place];
    this.end = nodes.first[place + 1];
    /** How many were tried, whether or not the record holds them all. */
    this.count = this.end > this.first ? this.data.number[this.end - 1] + 1 : 0;
    this.pairs = range(nodes.firstPair[place], nodes.firstPair[place + 1]);
    this.best = nodes.best[place] < 0 ? undefined : /** @type {number} */ (nodes.best[place]);
    this.decimals = nodes.decimals[place];
    this.held = nodes.held[place];
    this.sentence = nodes.sentence[place];
    this.rules = nodes.rules[place].map(([rule, answer]) => ({
      rule,
      answer,
    }));
  }

  /** The candidate with this number in the node, or else the last before it that is held.
   * @param {number} number */
  numbered(number) {
    return this.first +
      this.data.number.subarray(this.first, this.end).findLastIndex((each) => each <= number);
  }

  /** @param {number} number */
  holds(number) {
    return this.data.number[this.numbered(number)] === number;
  }

  /** How many candidates of one column were tried. @param {number} pair */
  triedOf(pair) {
    const { number, pairs } = this.data;
    return number[pairs.first[pair + 1] - 1] - number[pairs.first[pair]] + 1;
  }

  /** @param {number} candidate */
  pairOf(candidate) {
    return /** @type {number} */ (this.pairs.findLast((pair) =>
      this.data.pairs.first[pair] <= candidate
    ));
  }

  /** @param {number} pair */
  candidatesOf(pair) {
    return range(this.data.pairs.first[pair], this.data.pairs.first[pair + 1]);
  }

  /** @param {number} candidate */
  columnOf(candidate) {
    return this.data.pairs.column[this.pairOf(candidate)];
  }

  /** @param {number} lastPlaces */
  score(lastPlaces) {
    return fixed(lastPlaces / 10 ** this.decimals, this.decimals);
  }

  /** @param {number} lastPlaces */
  amount(lastPlaces) {
    return amount(lastPlaces / 10 ** this.data.groups.countDecimals);
  }

  /** The gain to full precision, for drawing. @param {number} candidate */
  height(candidate) {
    return this.data.height[candidate] * this.data.impurity[this.place];
  }

  /** A candidate's standing while the search goes on. @param {number} index @param {number | undefined} leader */
  against(index, leader) {
    const { standing, ties, leaderBack } = this.data;
    if (leader === undefined || standing[index] === BARRED) return BARRED;
    const level = ties[index] && index - leaderBack[index] === leader;
    return STANDINGS.indexOf(index === leader ? "leads" : level ? "ties" : "trails");
  }

  /** @param {number} index */
  question(index) {
    const { test, branches, groups, missingBranch } = this.data.wordings[this.data.wording[index]];
    const column = this.columnOf(index);
    const threshold = this.data.threshold[index];
    const { kind } = this.record.points.axes[column];
    const values = {
      threshold: kind === "date" && Number.isFinite(threshold)
        ? dateText(threshold)
        : numberText(threshold),
    };
    return {
      index,
      column,
      groups,
      missingBranch,
      threshold: kind === "category" ? NaN : threshold,
      test: bound(test, values),
      branches: branches.map((label) => bound(label, values)),
    };
  }

  /** What a sentence may say of a candidate. @param {number} index @param {number | undefined} rival */
  facts(index, rival) {
    const { gain } = this.data;
    const score = this.data.score ?? gain;
    return {
      test: this.question(index).test,
      gain: this.score(gain[index]),
      score: this.score(score[index]),
      average: this.score(this.data.nodes.average[this.place]),
      place: amount(this.data.number[index] + 1),
      count: amount(this.count),
      ...(rival !== undefined && {
        rival: this.question(rival).test,
        rivalGain: this.score(gain[rival]),
        rivalScore: this.score(score[rival]),
        close: score[rival] === score[index],
        closeGain: gain[rival] === gain[index],
      }),
    };
  }

  /** @param {number} index @param {Markup} label */
  group(index, label) {
    const { weight, impurity, counts, mean, squares, total, value, valueDecimals = 0 } =
      this.data.groups;
    const { inks } = this.record.points;
    const terms = !counts ? [] : inks.flatMap(({ colour }, k) => {
      const size = counts[index * inks.length + k];
      return size ? [{ colour, size, count: this.amount(size) }] : [];
    });
    return {
      label,
      terms,
      weight: this.amount(weight[index]),
      impurity: this.score(impurity[index]),
      ...(total && value && {
        sum: this.score(total[index]),
        value: fixed(value[index] / 10 ** valueDecimals, valueDecimals),
      }),
      ...(mean && squares &&
        {
          lessMean: `${mean[index] < 0 ? "+" : "−"} ${this.score(Math.abs(mean[index]))}`,
          squares: this.score(squares[index]),
        }),
    };
  }

  /** The values for views/arithmetic.py. @param {number | undefined} index @param {GrowthWords} words */
  working(index, words) {
    const whole = this.group(this.place, words.wholeNode);
    if (index === undefined) return { groups: [whole] };
    const { data } = this;
    const pair = this.pairOf(index);
    const sharesMissing = data.missingBranch[index] === data.shared;
    const parted = sharesMissing ? this.group(data.nodes.id.length + pair, words.knownRows) : whole;
    const branches = this.question(index).branches.map((label, branch) =>
      this.group(this.record.firstBranch[index] + branch, label)
    );
    return {
      ...this.facts(index, undefined),
      groups: [parted, ...branches],
      branches,
      parts: sharesMissing
        ? [...branches, { weight: this.amount(data.groups.leftOut[pair]) }]
        : branches,
      sharesMissing,
      before: parted.impurity,
      parted: parted.weight,
      total: whole.weight,
      information: data.information && this.score(data.information[index]),
    };
  }
}

/** @param {number} start @param {number} end */
function range(start, end) {
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}
