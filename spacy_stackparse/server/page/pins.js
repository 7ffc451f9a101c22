// Making a choice in a sentence's rows. It needs no server, and leaves valid CoNLL-U.

import { mark, marks, withWords, wordsOf } from "./conllu.js";

/** How `review` and the confidences name the decision behind each column. */
export const DECISIONS = { head: "head", deprel: "dep", upos: "tag", xpos: "tag" };

export class NoTree extends Error {}

/** A root's head and relation are one choice. */
const pinOf = (word, column) => (column === "deprel" && word.head === "0" ? "head" : column);

export const isPinned = (word, column) => marks(word, "Pinned").includes(pinOf(word, column));

export function unpinned(rows, index, column) {
  const words = wordsOf(rows);
  mark(words[index], "Pinned", pinOf(words[index], column), false);
  return withWords(rows, words);
}

/** With `redraws`, what a new tag outdates is emptied for the parser to fill in. */
export function pinned(rows, index, column, value, redraws) {
  const words = wordsOf(rows);
  const word = words[index];
  if (column === "deprel" && value === "root") [column, value] = ["head", "0"];
  if (column === "upos" && value !== word.upos && redraws) {
    for (const other of ["lemma", "xpos", "feats"]) if (!isPinned(word, other)) word[other] = "_";
  }
  if (column === "head" && (value === "0" || word.head === "0")) {
    set(word, "deprel", value === "0" ? "root" : "_", false);
    if (value === "0") mark(word, "Check", DECISIONS.deprel, false);
  }
  if (column === "deprel" && word.head === "0") set(word, "head", "_", false);
  set(word, column, value, true);
  mark(word, "Check", DECISIONS[column], false);
  if (column === "head") makeRoom(words, word);
  const cannotBeRoot = (word) => (isPinned(word, "head") ? word.head !== "0" : isPinned(word, "deprel"));
  if (words.every(cannotBeRoot)) throw new NoTree("No word would be left to be the root.");
  return withWords(rows, words);
}

function set(word, column, value, isChoice) {
  word[column] = value;
  mark(word, "Pinned", column, isChoice);
}

/** Take away an arc that can't be in one tree with this word's, unless it is pinned. */
function makeRoom(words, word) {
  const isRoot = word.head === "0";
  const rivals = isRoot ? words.filter((w) => w !== word && w.head === "0") : cycleOf(words, word);
  const free = rivals.filter((rival) => !isPinned(rival, "head"));
  const names = rivals.map((rival) => `“${rival.form}”`).join(", ");
  if (isRoot && free.length < rivals.length) {
    throw new NoTree(`A tree has one root, and ${names} is pinned as that. Unpin it first.`);
  }
  if (rivals.length && !free.length) {
    throw new NoTree(`The pinned heads of ${names} would form a cycle. Unpin one first.`);
  }
  for (const rival of isRoot ? free : free.slice(0, 1)) {
    rival.head = "_";
    if (!isPinned(rival, "deprel")) rival.deprel = "_";
  }
}

function cycleOf(words, word) {
  const path = new Set();
  let at = word;
  for (; at && !path.has(at); at = words[at.head - 1]) path.add(at);
  return at === word ? [...path] : [];
}
