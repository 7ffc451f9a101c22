"""Make a training and a dev file for each language, and training files with short sentences too.

A treebank gives the training files that treebanks.tsv lists, and its own training file too if
that is in assets/. Three runs of ten sentences of each treebank are held out.

A language follows the conventions of the treebanks whose role is "scored". The others are brought
into line with them. Those that cut words in another way go to other-cuts/, away from the tokenizer.

Treebanks of news lack short sentences. Each added one is a main clause, cut down to its predicate,
subject, object and function words.
"""

import csv
import random
import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "common"))

from conventions import Conventions
from corpora import ASSETS, CORPUS, read, save

from spacy_stackparse.corpus.sentence import BLANK, Sentence, Word, ends_sentence
from spacy_stackparse.syntax.enhanced.graph import universal

RUN, HELD_OUT_RUNS = 10, 3
# All of EWT would outweigh the others, and English has pipelines of its own.
ONE_ENGLISH_RUN_IN = 5
ADDED = "# role = added"
WITH_OWN_PIPELINES = [
    {"treebank": name, "training": training, "role": "scored"}
    for name, training in [("de_gsd", "dev"), ("de_pud", "test"), ("en_ewt", "")]
]
# Each relation costs the parser as much as the commonest.
RAREST_SUBTYPE = 50
SHORTEST, LONGEST, SHARE = 2, 6, 0.6
CORE = {"nsubj", "obj", "aux", "cop", "expl", "det", "case", "clf", "nummod"}
PARTS_OF_A_WORD = {"fixed", "flat", "compound", "goeswith"}
# Without these the rest would be no sentence.
NEEDED = {"csubj", "ccomp", "xcomp", "orphan"}


def treebanks() -> list[dict[str, str]]:
    with open("treebanks.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def training_splits() -> Iterator[tuple[str, list[str], str]]:
    for row in [*treebanks(), *WITH_OWN_PIPELINES]:
        name, splits = row["treebank"], row["training"].split()
        has_more = "train" not in splits and (ASSETS / f"{name}-ud-train.conllu").exists()
        yield name, splits + ["train"] * has_more, row["role"]


def runs_of(name: str, splits: list[str]) -> list[list[Sentence]]:
    sentences = [s for split in splits for s in read(ASSETS / f"{name}-ud-{split}.conllu")]
    for word in (word for sentence in sentences for word in sentence.words):
        # Each treebank has a tagset of its own.
        word.xpos = BLANK
        # Placeholders: Czech CAC's "&camount;" for a lost number, and Italian MarkIT's "[PUNCT]".
        word.lemma = BLANK if word.lemma.startswith(("&c", "[PUNCT]")) else word.lemma
    runs = [sentences[i : i + RUN] for i in range(0, len(sentences), RUN)]
    return runs[::ONE_ENGLISH_RUN_IN] if name == "en_ewt" else runs


def is_core(word: Word) -> bool:
    return universal(word.deprel) in CORE | PARTS_OF_A_WORD or "Polarity=Neg" in word.feats


def main_clause(sentence: Sentence) -> list[int]:
    """The numbers of the words to keep, or none if they would make no short sentence."""
    words = dict(enumerate(sentence.words, 1))
    kept = [n for n, word in words.items() if word.head == 0]
    for head in kept:
        kept += [n for n, word in words.items() if word.head == head and is_core(word)]
    if not SHORTEST <= len(kept) <= LONGEST:
        return []
    root, first = kept[0], min(kept)
    is_clause = any(words[n].upos in ("VERB", "AUX") for n in kept)
    lacks_a_part = any(w.head == root and universal(w.deprel) in NEEDED for w in words.values())
    # What came first may have put the verb before its subject, as in German.
    is_inverted = first > 1 and words[first].upos in ("VERB", "AUX")
    return sorted(kept) if is_clause and not lacks_a_part and not is_inverted else []


def shortened(sentence: Sentence, kept: list[int]) -> Sentence:
    last = sentence.words[-1]
    has_end = ends_sentence(last.form) and last.head in kept and len(sentence.words) not in kept
    if has_end and random.random() < 0.7:
        kept = [*kept, len(sentence.words)]
    number = {0: 0} | {old: new for new, old in enumerate(kept, 1)}
    originals = (sentence.words[n - 1] for n in kept)
    words = [replace(w, head=number[w.head or 0], deps=BLANK, misc=BLANK) for w in originals]
    words[0].form = words[0].form[0].upper() + words[0].form[1:]
    return Sentence(words)


def short_sentences(sentences: list[Sentence]) -> list[Sentence]:
    clauses = ((sentence, main_clause(sentence)) for sentence in sentences)
    return [shortened(s, kept) for s, kept in clauses if kept and random.random() < SHARE]


def main() -> None:
    files: defaultdict[Path, list[Sentence]] = defaultdict(list)
    conventions: defaultdict[str, Conventions] = defaultdict(Conventions)
    for name, splits, role in training_splits():
        runs, language = runs_of(name, splits), name[:2]
        for sentence in (sentence for run in runs for sentence in run):
            if role == "scored":
                conventions[language].learn(sentence)
            else:
                conventions[language].impose(sentence)
                sentence.comments.append(ADDED)
        folder = role if role == "other-cuts" else "train"
        held_out = {len(runs) * (2 * i + 1) // (2 * HELD_OUT_RUNS) for i in range(HELD_OUT_RUNS)}
        for i, run in enumerate(runs):
            is_dev = i in held_out and folder == "train"
            files[CORPUS / ("dev" if is_dev else folder) / f"{language}.conllu"] += run
    words = [word for sentences in files.values() for s in sentences for word in s.words]
    relations = Counter(word.deprel for word in words)
    for word in words:
        if relations[word.deprel] < RAREST_SUBTYPE:
            word.deprel = word.deprel.partition(":")[0]
    # Every file of these folders is trained on.
    for folder in ("train", "other-cuts", "dev", "with-short"):
        shutil.rmtree(CORPUS / folder, ignore_errors=True)
    random.seed(0)
    for path, sentences in sorted(files.items()):
        save(sentences, path)
        if path.parent.name == "train":
            save(sentences + short_sentences(sentences), CORPUS / "with-short" / path.name)


if __name__ == "__main__":
    main()
