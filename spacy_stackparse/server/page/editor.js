// The panel with the selected word's columns.

import { marks } from "./conllu.js";
import { DECISIONS, isPinned } from "./pins.js";

const NAMES = { deprel: "Relation", upos: "Tag", xpos: "XPOS", lemma: "Lemma", feats: "Features" };
const UNIVERSAL = {
  upos: "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X",
  deprel: `acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
    discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan
    parataxis punct reparandum root vocative xcomp`,
  xpos: "",
};
const CONFIDENCES = { head: "HeadConf", dep: "DepConf", tag: "TagConf" };

const byId = (id) => document.getElementById(id);
const part = (column, selector) => byId(`${column}-field`).querySelector(selector);
const choices = (column) => [...part(column, "datalist").options].map((option) => option.value);
let shown;

/** `actions` has choose(column, value), unpin(column) and leave(). */
export function setUpEditor(actions) {
  for (const column in NAMES) addField(column, actions);
  for (const column of ["head", ...Object.keys(NAMES)]) {
    part(column, ".pin").title = "Pin or unpin";
    part(column, ".pin").onclick = () =>
      isPinned(shown, column) ? actions.unpin(column) : actions.choose(column, shown[column]);
  }
  offerLabels({});
}

function addField(column, actions) {
  const field = byId("field").content.firstElementChild.cloneNode(true);
  field.id = `${column}-field`;
  byId("head-field").parentNode.append(field);
  const input = Object.assign(part(column, "input"), { id: column });
  Object.assign(part(column, "label"), { textContent: NAMES[column], htmlFor: column });
  part(column, ".pin").ariaLabel = `Pin the ${NAMES[column].toLowerCase()}`;
  input.setAttribute("list", (part(column, "datalist").id = `${column}-choices`));
  // A browser lists only the choices that match what the field holds.
  input.onfocus = () => column in UNIVERSAL && (input.value = "");
  input.onblur = () => (input.value = input.placeholder);
  input.onchange = () => {
    const value = checked(column, input.value.trim());
    if (value) actions.choose(column, value);
  };
  input.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    input.value = "";
    actions.leave();
  };
}

/** The value as it should be written, unless it is refused. */
function checked(column, typed) {
  const known = choices(column);
  const value = [typed, typed.toUpperCase(), typed.toLowerCase()].find((v) => known.includes(v));
  if (value || !typed) return value;
  if (column === "upos") return tell(`“${typed}” is not one of UD's tags.`);
  if ((column === "lemma" ? /\t/ : /\s/).test(typed)) return tell("That can't have a space.");
  if (column === "feats") {
    const features = typed.split("|").sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
    if (typed === "_" || features.every((own) => /^[^=]+=[^=]+$/.test(own))) return features.join("|");
    return tell("Write features as Case=Nom|Number=Sing, or _ for none.");
  }
  const isNew = column === "deprel" && !known.includes(typed.split(":")[0]);
  return isNew && !confirm(`“${typed}” is a new relation. Use it?`) ? undefined : typed;
}

/** The pipeline's own labels, beside UD's. */
export function offerLabels(labels) {
  for (const [column, universal] of Object.entries(UNIVERSAL)) {
    const all = new Set([...(universal.match(/\S+/g) ?? []), ...(labels[column] ?? [])]);
    part(column, "datalist").replaceChildren(...[...all].sort().map((label) => new Option(label)));
  }
}

export function tell(text, kind = "") {
  Object.assign(byId("message"), { textContent: text, className: kind });
}

export function showWord(words, index) {
  shown = words?.[index];
  byId("editor").hidden = !shown;
  if (!shown) return;
  byId("form").textContent = shown.form;
  byId("head").textContent = words[shown.head - 1]?.form ?? "none";
  for (const column of ["head", ...Object.keys(NAMES)]) {
    const input = part(column, "input");
    if (input) input.placeholder = shown[column];
    if (input && input !== document.activeElement) input.value = shown[column];
    part(column, ".pin").ariaPressed = isPinned(shown, column);
    // The tag's confidence is for XPOS, where there is one.
    const hasNone = column === (shown.xpos === "_" ? "xpos" : "upos");
    const [confidence] = hasNone ? [] : marks(shown, CONFIDENCES[DECISIONS[column]]);
    part(column, "small").textContent = confidence ? `${Math.round(100 * confidence)}%` : "";
  }
}
