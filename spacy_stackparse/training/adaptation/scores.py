"""How a pipeline does on a user's dev corpus, by the columns that it can be judged by."""

from collections.abc import Container, Sequence
from dataclasses import replace

from spacy.language import Language

from ...batch.in_process import extra_tagsets
from ...corpus.sentence import BLANK, ENTS, Sentence
from ...doc import TREEBANK_TAGSETS
from ...evaluation.alignment import Alignment, Side
from ...evaluation.report import display_name, evaluate
from ...evaluation.systems import predict
from .lessons import LEMMA, TREE, Lesson

Scores = dict[str, float]

_MEASURES = {"upos": ["upos"], "feats": ["ufeats"], LEMMA: ["lemmas"], TREE: ["uas", "las"]}
_MEASURES[ENTS] = ["ents_f"]
_KINDS = {"all": "accuracy", "known": "known", "unknown": "unknown"}


def dev_scores(
    nlp: Language, dev: Lesson, tagset: str | None, known: Container[str] | None
) -> Scores:
    """The tags of `tagset`, by default the finest, are scored on `known` words and others too."""
    gold = dev.sentences if "xpos" in dev.taught else _without_xpos(dev.sentences)
    alignment = Alignment(Side(gold), Side(predict(nlp, gold, raw=False)))
    scores = evaluate(
        alignment, tagset=tagset if tagset in dev.taught else None, known=known
    ).scores
    name, found = scores["tagset"], {}
    if name in dev.taught and name in (*TREEBANK_TAGSETS, *extra_tagsets(nlp)):
        found = {f"{name}, {kind} words": scores["tagging"][key] for kind, key in _KINDS.items()}
    for column, measures in _MEASURES.items():
        if column in dev.taught and column != name:
            found |= {display_name(measure): scores.get(measure) for measure in measures}
    return {measure: value for measure, value in found.items() if value is not None}


def _without_xpos(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [replace(s, words=[replace(word, xpos=BLANK) for word in s.words]) for s in sentences]
