"""The component factories.

spaCy imports this module for every pipeline, ours or not, so the components load on first use.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

_LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 416, "upstream": "*"}


@Language.factory(
    "stack_splitter",
    assigns=["token.is_sent_start"],
    default_config={
        "model": {"@architectures": "stackparse.Splitter.v1"},
        "scorer": {"@scorers": "spacy.senter_scorer.v1"},
    },
    default_score_weights={"sents_f": 1.0, "sents_p": None, "sents_r": None},
)
def make_splitter(nlp: Language, name: str, model: Model, scorer: Callable | None) -> Any:
    from .pipeline.splitter import StackSplitter

    return StackSplitter(nlp.vocab, model, name, scorer=scorer)


@Language.factory(
    "stack_encoder",
    assigns=["doc.tensor"],
    default_config={"model": {"@architectures": "stackparse.Encoder.v1"}},
)
def make_encoder(nlp: Language, name: str, model: Model) -> Any:
    from .pipeline.encoder import StackEncoder

    return StackEncoder(nlp.vocab, model, name)


@Language.factory(
    "stack_lemmatizer",
    assigns=["token.lemma"],
    default_config={
        "model": {
            "@architectures": "stackparse.Tagger.v1",
            "tok2vec": _LISTENER,
            "state_width": 416,
        },
        "min_tree_freq": 2,
        "top_k": 3,
        "overwrite": False,
        "scorer": {"@scorers": "spacy.lemmatizer_scorer.v1"},
    },
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(
    nlp: Language,
    name: str,
    model: Model,
    min_tree_freq: int,
    top_k: int,
    overwrite: bool,
    scorer: Callable | None,
) -> Any:
    from .pipeline.lemmatizer import StackLemmatizer

    return StackLemmatizer(
        nlp.vocab,
        model,
        name,
        min_tree_freq=min_tree_freq,
        top_k=top_k,
        overwrite=overwrite,
        scorer=scorer,
    )


@Language.factory(
    "stack_tagger",
    assigns=["token.tag", "token.pos", "token.morph", "token._.tags"],
    default_config={
        "model": {"@architectures": "stackparse.Tagger.v1", "tok2vec": _LISTENER},
        "heads": None,
        "tag_head": "xpos",
        "pos_head": "upos",
        "morph_head": "feats",
        "annotate_in_update": False,
        "keep_annotations": False,
        "confidence": True,
        "scorer": {"@scorers": "stackparse.tagger_scorer.v1"},
    },
    default_score_weights={"tag_acc": 0.33, "pos_acc": 0.34, "morph_acc": 0.33},
)
def make_tagger(
    nlp: Language,
    name: str,
    model: Model,
    heads: dict[str, float] | None,
    tag_head: str | None,
    pos_head: str | None,
    morph_head: str | None,
    annotate_in_update: bool,
    keep_annotations: bool,
    confidence: bool,
    scorer: Callable | None,
) -> Any:
    from .pipeline.tagger import StackTagger

    return StackTagger(
        nlp.vocab,
        model,
        name,
        heads=heads,
        tag_head=tag_head,
        pos_head=pos_head,
        morph_head=morph_head,
        annotate_in_update=annotate_in_update,
        keep_annotations=keep_annotations,
        confidence=confidence,
        scorer=scorer,
    )


@Language.factory(
    "stack_parser",
    assigns=["token.dep", "token.head", "token.is_sent_start", "doc.sents"],
    default_config={
        "model": {"@architectures": "stackparse.BiaffineParser.v1", "tok2vec": _LISTENER},
        "max_length": 250,
        "tag_inputs": [],
        "keep_annotations": False,
        "confidence": True,
        "scorer": {"@scorers": "stackparse.parser_scorer.v1"},
    },
    default_score_weights={"dep_uas": 0.5, "dep_las": 0.5, "dep_las_per_type": None},
)
def make_parser(
    nlp: Language,
    name: str,
    model: Model,
    max_length: int,
    tag_inputs: list[str],
    keep_annotations: bool,
    confidence: bool,
    scorer: Callable | None,
) -> Any:
    from .pipeline.parser import StackParser

    return StackParser(
        nlp.vocab,
        model,
        name,
        max_length=max_length,
        tag_inputs=tag_inputs,
        keep_annotations=keep_annotations,
        confidence=confidence,
        scorer=scorer,
    )


@Language.factory(
    "hmm_tagger",
    assigns=["token.tag", "token._.tags"],
    default_config={"tagset": "xpos", "scorer": {"@scorers": "stackparse.tagger_scorer.v1"}},
    default_score_weights={"tag_acc": 1.0},
)
def make_hmm_tagger(nlp: Language, name: str, tagset: str, scorer: Callable | None) -> Any:
    from .pipeline.hmm_tagger import HMMTagger

    return HMMTagger(nlp.vocab, name, tagset=tagset, scorer=scorer)
