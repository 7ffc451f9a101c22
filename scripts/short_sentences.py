"""Add short sentences, which treebanks of news lack, to a folder of treebanks.

usage: short_sentences.py TREEBANKS OUT
Each is a sentence's main clause cut down to its predicate, subject, object and function words.
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

from sources import save

from spacy_stackparse.corpus.sentence import BLANK, Sentence, Word, ends_sentence
from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.syntax.enhanced.graph import universal

SHORTEST, LONGEST, SHARE = 2, 6, 0.6
CORE = {"nsubj", "obj", "aux", "cop", "expl", "det", "case", "clf", "nummod"}
PARTS_OF_A_WORD = {"fixed", "flat", "compound", "goeswith"}
# Without these the rest would be no sentence.
NEEDED = {"csubj", "ccomp", "xcomp", "orphan"}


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


def main(treebanks: Path, out: Path) -> None:
    random.seed(0)
    out.mkdir(parents=True, exist_ok=True)
    for path in sorted(treebanks.glob("*.conllu")):
        sentences = list(Corpus(path).sentences())
        clauses = ((sentence, main_clause(sentence)) for sentence in sentences)
        short = [shortened(s, kept) for s, kept in clauses if kept and random.random() < SHARE]
        save(sentences + short, out / path.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
