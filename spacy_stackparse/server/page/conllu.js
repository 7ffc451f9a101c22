// A row of CoNLL-U as a word, and back. The server checks the format.

const COLUMNS = "id form lemma upos xpos feats head deprel deps misc".split(" ");

export const isWord = (row) => /^\d+\t/.test(row);
export const isRow = (line) => /^[^#]/.test(line) && line.trim() !== "";

export function wordsOf(rows) {
  return rows.filter(isWord).map((row) => {
    const cells = row.split("\t");
    return Object.fromEntries(COLUMNS.map((name, i) => [name, cells[i]?.trim() || "_"]));
  });
}

export function withWords(rows, words) {
  const lines = words.map((word) => COLUMNS.map((name) => word[name]).join("\t")).reverse();
  return rows.map((row) => (isWord(row) ? lines.pop() : row));
}

/** The values of a key in MISC, as in Check=tag,head. */
export function marks(word, key) {
  const item = word.misc.split("|").find((item) => item.startsWith(`${key}=`));
  return item ? item.slice(key.length + 1).split(",") : [];
}

export function mark(word, key, value, present) {
  if (marks(word, key).includes(value) === present) return;
  const values = marks(word, key).filter((other) => other !== value);
  if (present) values.push(value);
  const items = word.misc.split("|").filter((item) => item !== "_" && !item.startsWith(`${key}=`));
  if (values.length) items.push(`${key}=${values}`);
  word.misc = items.join("|") || "_";
}
