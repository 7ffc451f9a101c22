"""How far `en-spacy` agrees with `en_core_web_sm`.

usage: clearnlp.py [MODEL]
MODEL is an installed pipeline to measure instead. Needs `textacy` and `en_core_web_sm`.
"""

import sys

import spacy
from common import ASSETS, use_one_core
from spacy.language import Language
from spacy.tokens import Doc
from textacy.extract import subject_verb_object_triples

from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.evaluation.systems import read_gold
from spacy_stackparse.loading import load_model

SENTENCES = 1000
# The rules were developed on the lines before this one.
FIRST_HELD_OUT_LINE = 1500


def agreement(nlp: Language, peer: Language) -> float:
    gold = read_gold(Corpus(ASSETS / "en_gum-ud-dev.conllu"))[:SENTENCES]
    texts = [[word.form for word in sentence.words] for sentence in gold]
    ours, theirs = (
        p.pipe([Doc(p.vocab, t, sent_starts=[i == 0 for i in range(len(t))]) for t in texts])
        for p in (nlp, peer)
    )
    same = [
        (a.head.i, a.dep_) == (b.head.i, b.dep_)
        for docs in zip(ours, theirs, strict=True)
        for a, b in zip(*docs, strict=True)
        if not b.is_punct
    ]
    return sum(same) / len(same)


def triples(doc: Doc) -> set[tuple[frozenset[int], ...]]:
    """The subject, the verb and the object as sets of character offsets."""
    found = subject_verb_object_triples(doc)
    return {tuple(frozenset(token.idx for token in part) for part in triple) for triple in found}


def shared_triples(nlp: Language, peer: Language, lines: list[str]) -> str:
    total = same = overlapping = 0
    for docs in zip(nlp.pipe(lines), peer.pipe(lines), strict=True):
        ours, theirs = map(triples, docs)
        total += len(theirs)
        same += len(ours & theirs)
        overlapping += sum(
            any(all(a & b for a, b in zip(one, other, strict=True)) for one in ours)
            for other in theirs
        )
    return f"of {total}, {same / total:.1%} the same and {overlapping / total:.1%} overlapping"


def main(model: str = "en-spacy") -> None:
    use_one_core()
    nlp = load_model(model, exclude=["ner"])
    peer = spacy.load("en_core_web_sm", exclude=["ner"])
    news = (ASSETS / "newstest2019-src.eng.txt").read_text("utf-8").splitlines()
    print(f"Same head and label: {agreement(nlp, peer):.1%}")
    print(f"Triples: {shared_triples(nlp, peer, news[FIRST_HELD_OUT_LINE:])}")


if __name__ == "__main__":
    main(*sys.argv[1:])
