// Where the sentences come from: a typed text, or a file.

import { ask } from "./api.js";
import { download } from "./download.js";
import { offerLabels } from "./editor.js";
import { explained, failed, say } from "./status.js";
import { onChangeElsewhere, openStorage, recall, remember } from "./storage.js";
import { Treebank } from "./treebank.js";
import { redrawAll, showTreebank } from "./trees.js";

const SAMPLE = "I saw the man with the telescope. lol my friends luv that place!!";
const PAUSE = 300;

const byId = (id) => document.getElementById(id);
const [model, text] = [byId("model"), byId("text")];
const analysing = new Map(); // each model's request, while it is under way
let treebank, typing, choosing;

function show(shown) {
  treebank = shown;
  text.hidden = Boolean(shown.name);
  byId("opened").hidden = !shown.name;
  byId("file-name").textContent = shown.name;
  return showTreebank(shown);
}

async function analyse() {
  const asked = { model: model.value, text: text.value };
  const isWanted = () => !treebank.name && asked.model === model.value;
  if (treebank.name) return;
  // The first caller goes on when that request ends.
  if (analysing.has(asked.model)) return explained(analysing.get(asked.model)).catch(() => {});
  analysing.set(asked.model, ask("analyse", asked));
  try {
    const conllu = await explained(analysing.get(asked.model));
    if (!isWanted()) return;
    say("");
    await show(new Treebank("", conllu));
  } catch (error) {
    if (isWanted()) failed(error, analyse);
  } finally {
    analysing.delete(asked.model);
  }
  if (asked.text !== text.value) analyse();
}

async function useModel() {
  const asked = { model: model.value, text: "" };
  say("");
  // One request at a time waits for a download, since a browser opens only six connections.
  await analyse();
  // UD's labels are there anyway, and what needs the pipeline reports its errors.
  const offer = (labels) => asked.model === model.value && offerLabels(labels);
  ask("labels", asked).then(offer, () => offer({}));
}

async function open(file) {
  let content;
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    content = decoder.decode(await file.arrayBuffer());
  } catch {
    return say(`${file.name} isn't UTF-8, as CoNLL-U must be.`);
  }
  const opened = new Treebank(file.name, content);
  if (!opened.hasWords) return say(`${file.name} isn't CoNLL-U: no line has ten columns and tabs.`);
  say("");
  remember("file", [file.name, content]);
  show(opened);
}

function listModels(served) {
  const options = served.map(([name, language]) => new Option(`${language} (${name})`, name));
  const guess = options.find((option) => option.value === "xx");
  if (guess) guess.text = "Guess the language";
  model.append(...options.sort((a, b) => (b === guess) - (a === guess) || a.text.localeCompare(b.text)));
  model.value = (served.find(([name]) => name === recall("model")) ?? served[0])[0];
}

addEventListener("error", (event) => say(event.error?.message ?? event.message));
// Without storage the page still works, and says so when it would have stored something.
await openStorage().catch(() => {});
onChangeElsewhere(redrawAll);
listModels(await ask("languages"));
text.value = recall("text") ?? SAMPLE;
for (const id of ["details", "redraws"]) {
  byId(id).checked = recall(id) ?? byId(id).checked;
  byId(id).addEventListener("change", () => remember(id, byId(id).checked));
}
show(new Treebank(...(recall("file") ?? ["", ""])));
useModel();

text.oninput = () => {
  remember("text", text.value);
  clearTimeout(typing);
  typing = setTimeout(analyse, PAUSE);
};
model.onchange = () => {
  remember("model", model.value);
  // The keys choose each language that they pass, and each would be downloaded and loaded.
  clearTimeout(choosing);
  choosing = setTimeout(useModel, 2 * PAUSE);
};
byId("details").onchange = redrawAll;
byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = "";
};
byId("close").onclick = () => {
  remember("file", null);
  show(new Treebank("", ""));
  analyse();
};
byId("download").onclick = () => download(treebank.name || "trees.conllu", String(treebank), "");
