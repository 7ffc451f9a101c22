// The list of trees: its pages, the selected word, and correcting with the mouse and the keys.

import { Card } from "./card.js";
import { setUpEditor, showWord, tell } from "./editor.js";
import { NoTree, pinned, unpinned } from "./pins.js";
import { recall, remember } from "./storage.js";

const PAGE_SIZE = 10;
const byId = (id) => document.getElementById(id);

let treebank;
let first = 0; // the index of the page's first sentence
let cards = [];
let card; // the one with the selected word
let word = 0;
let candidate = null; // the head that the keys point at, while one is being chosen
let dragged = -1;

export function showTreebank(shown) {
  treebank = shown;
  return showPage(Math.min(recall(`page of ${treebank.name}`) ?? 0, treebank.sentences.length - 1));
}

export const redrawAll = () => Promise.all(cards.map((own) => own.update()));

async function showPage(index) {
  first = Math.max(0, index - (index % PAGE_SIZE));
  remember(`page of ${treebank.name}`, first);
  const shown = (cards = treebank.sentences.slice(first, first + PAGE_SIZE).map(makeCard));
  card = candidate = null;
  await redrawAll();
  if (shown === cards) byId("sentences").replaceChildren(...cards.map((own) => own.element));
  refresh();
}

function refresh() {
  for (const own of cards) {
    own.drawing.classList.toggle("choosing", own === card && candidate !== null);
    own.words.forEach((element, i) => {
      element.classList.toggle("selected", own === card && i === word);
      element.classList.toggle("candidate", own === card && i === candidate);
    });
  }
  showWord(card?.sentence.words, word);
  const total = treebank.sentences.length;
  const corrected = treebank.sentences.filter((sentence) => sentence.isCorrected).length;
  const range = total > PAGE_SIZE ? `${first + 1} to ${first + cards.length} of ` : "";
  byId("count").textContent =
    `${range}${total} sentence${total === 1 ? "" : "s"}` + (corrected ? `, ${corrected} corrected` : "");
  byId("earlier").hidden = byId("later").hidden = total <= PAGE_SIZE;
  byId("earlier").disabled = first === 0;
  byId("later").disabled = first + PAGE_SIZE >= total;
  byId("undo").disabled = !treebank.lastCorrected;
  byId("download").disabled = byId("next-doubt").disabled = !total;
}

// Moving about

function select(chosen, index) {
  [card, word, candidate] = [chosen, index, null];
  tell("");
  card?.drawing.focus({ preventScroll: true });
  refresh();
  reveal(word);
}

const reveal = (index) => card?.words[index]?.scrollIntoView({ block: "nearest", inline: "nearest" });

async function cardAt(index) {
  const isElsewhere = index < first || index >= first + PAGE_SIZE;
  if (treebank.sentences[index] && isElsewhere) await showPage(index);
  return cards[index - first];
}

async function goToSentence(index, at = 0) {
  const found = await cardAt(index);
  if (found) select(found, at);
}

function move(step) {
  const within = (index) => Math.max(0, Math.min(card.words.length - 1, index));
  const forwards = card.drawing.dir === "rtl" ? -step : step;
  if (candidate === null) return select(card, within(word + forwards));
  candidate = within(candidate + forwards);
  refresh();
  reveal(candidate);
}

async function nextDoubt() {
  let after = card ? word : -1;
  for (let i = card?.sentence.index ?? first, own; (own = await cardAt(i)); i++, after = -1) {
    const later = own.doubts.filter((index) => index > after);
    if (later.length) return select(own, Math.min(...later));
  }
  if (!card) select(cards.at(-1), 0);
  tell("There are no more doubts after this word.", "prompt");
}

// Correcting

function change(edit) {
  select(card, word);
  try {
    card.sentence.correct(edit(card.sentence.rows), byId("redraws").checked);
  } catch (error) {
    if (!(error instanceof NoTree)) throw error;
    return tell(error.message);
  }
  refresh();
  card.update();
}

function choose(column, value) {
  if (column === "head" && value === "_") return askForHead();
  change((rows) => pinned(rows, word, column, value, byId("redraws").checked));
}

function chooseHead(index) {
  if (index !== word) return choose("head", String(index + 1));
  tell("A word can't be its own head. Press 0 to make it the root.");
}

function askForHead() {
  select(card, word);
  candidate = word;
  tell("Click the new head, or move to it with the arrows and press Enter.", "prompt");
  refresh();
}

async function undo() {
  const sentence = treebank.lastCorrected;
  if (!sentence) return;
  sentence.undo();
  await goToSentence(sentence.index, sentence === card?.sentence ? word : 0);
  card.update();
}

// The mouse and the keys

const KEYS = {
  ArrowLeft: () => move(-1),
  ArrowRight: () => move(1),
  ArrowUp: () => goToSentence(card.sentence.index - 1),
  ArrowDown: () => goToSentence(card.sentence.index + 1),
  Enter: () => (candidate === null ? askForHead() : chooseHead(candidate)),
  Escape: () => select(candidate === null ? null : card, word),
  0: () => choose("head", "0"),
  h: askForHead,
  n: nextDoubt,
  r: () => byId("deprel").focus(),
  t: () => byId("upos").focus(),
};

function makeCard(sentence) {
  const own = new Card(sentence, refresh);
  const { drawing } = own;
  drawing.onfocus = () => own !== card && drawing.matches(":focus-visible") && select(own, 0);
  drawing.onkeydown = (event) => {
    const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (own === card) action();
    else select(own, 0);
  };
  drawing.onmousedown = ({ target }) => {
    dragged = own.indexOf(target);
    drawing.classList.toggle("choosing", dragged >= 0);
  };
  drawing.onmouseleave = () => (dragged = -1);
  drawing.onmouseup = ({ target, button }) => {
    const index = own.indexOf(target);
    if (index < 0 || button !== 0) refresh();
    else if (own === card && candidate !== null) chooseHead(index);
    else if (dragged < 0 || dragged === index) select(own, index);
    else {
      select(own, dragged);
      chooseHead(index);
    }
    dragged = -1;
  };
  own.part(".reset").onclick = () => {
    sentence.correct();
    own.update();
  };
  return own;
}

setUpEditor({
  choose,
  unpin: (column) => change((rows) => unpinned(rows, word, column)),
  leave: () => select(card, word),
});
byId("head").onclick = askForHead;
byId("root").onclick = KEYS[0];
byId("undo").onclick = undo;
byId("next-doubt").onclick = nextDoubt;
byId("earlier").onclick = () => showPage(first - PAGE_SIZE);
byId("later").onclick = () => showPage(first + PAGE_SIZE);
addEventListener("keydown", (event) => {
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
  if (isUndo && !event.target.matches("textarea, .fields input")) {
    event.preventDefault();
    undo();
  }
});
