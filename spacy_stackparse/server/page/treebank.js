// The sentences at hand and their corrections. All else in a file stays as it is, byte for byte.

import { isRow, isWord, wordsOf } from "./conllu.js";
import { recall, remember } from "./storage.js";

const withoutEnd = (line) => line.replace(/[\r\n]+$/, "");

export class Treebank {
  /** `name` is the file's, or empty for the analysis of a typed text. */
  constructor(name, content) {
    this.name = name;
    this.opening = content.startsWith("\ufeff") ? "\ufeff" : "";
    this.parts = []; // sentences, and the lines between them
    const seen = new Map();
    let block = [];
    const lines = content.slice(this.opening.length).match(/[^\r\n]*(\r\n?|\n|$)/g);
    lines.forEach((line, i) => {
      if (line.trim()) return block.push(line);
      const sentence = block.some(isRow) && new Sentence(block, i - block.length + 1, name, seen);
      this.parts.push(...(sentence ? [sentence] : block), line);
      block = [];
    });
    this.sentences = this.parts.filter((part) => part instanceof Sentence);
    this.sentences.forEach((sentence, i) => (sentence.index = i));
  }

  get hasWords() {
    return this.sentences.some(({ rows }) => rows.some((r) => isWord(r) && r.split("\t").length >= 10));
  }

  get lastCorrected() {
    const corrected = this.sentences.filter((sentence) => sentence.step);
    return corrected.sort((a, b) => a.step.time - b.step.time).at(-1);
  }

  toString() {
    return this.opening + this.parts.join("");
  }
}

class Sentence {
  constructor(lines, line, source, seen) {
    Object.assign(this, { lines, line, source });
    this.original = lines.filter(isRow).map(withoutEnd);
    this.comments = lines.filter((line) => !isRow(line)).map(withoutEnd);
    // A typed sentence keeps its corrections while the text around it, or the language, changes.
    const tokens = this.original.map((row) => [row.split("\t", 2), row.includes("SpaceAfter=No")]);
    const identity = String(source ? lines : tokens);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    this.key = JSON.stringify([source, seen.get(identity), identity]);
  }

  get steps() {
    return recall(this.key) ?? [];
  }

  set steps(steps) {
    remember(this.key, steps, { shared: true });
  }

  /** The latest correction. It is `stale` until the parser has redrawn the rest. */
  get step() {
    return this.steps.at(-1);
  }

  get rows() {
    return this.step?.rows ?? this.original;
  }

  get words() {
    return wordsOf(this.rows);
  }

  get isCorrected() {
    return this.rows !== this.original;
  }

  /** Without `rows`, it goes back to the original ones. */
  correct(rows, stale) {
    this.steps = [...this.steps, { rows, stale, time: Date.now() }];
  }

  redrawn(step, conllu) {
    const rows = conllu.split("\n").filter(isRow);
    this.steps = this.steps.map((own) => (own === step ? { ...step, rows, stale: false } : own));
  }

  undo() {
    this.steps = this.steps.slice(0, -1);
  }

  toString() {
    const rows = [...this.rows].reverse();
    const updated = (line) => rows.pop() + line.slice(withoutEnd(line).length);
    return this.lines.map((line) => (isRow(line) ? updated(line) : line)).join("");
  }
}
