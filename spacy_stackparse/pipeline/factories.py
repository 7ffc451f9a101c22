"""The factories of the components.

spaCy imports this module for every pipeline, ours or not, so the components load on first use.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

from ..errors import InputError

_LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 416, "upstream": "*"}


_CLEARNLP_LANGUAGES = ("en", "xx", "mul")


@Language.factory(
    "stack_clearnlp",
    requires=["token.head", "token.dep", "token.pos", "token.tag"],
    assigns=["token.head", "token.dep"],
)
def make_clearnlp(nlp: Language, name: str) -> Any:
    """Rewrite English UD trees in ClearNLP's scheme, which spaCy's English pipelines use."""
    from .clearnlp import StackClearNLP

    if nlp.lang not in _CLEARNLP_LANGUAGES:
        raise InputError(
            f"'{name}' has rules for English only, and the pipeline's language is '{nlp.lang}'."
        )
    return StackClearNLP(nlp.vocab, name)


@Language.factory(
    "stack_encoder",
    assigns=["doc.tensor"],
    requires=[],
    default_config={"model": {"@architectures": "stackparse.Encoder.v1"}},
)
def make_encoder(nlp: Language, name: str, model: Model) -> Any:
    """Set `doc.tensor`: the word representations and states that the listeners read."""
    from .encoder import StackEncoder

    return StackEncoder(nlp.vocab, model, name)


@Language.factory("stack_enhancer", assigns=["token._.deps"], requires=["token.head", "token.dep"])
def make_enhancer(nlp: Language, name: str) -> Any:
    """Derive the enhanced graph from the Universal Dependencies trees of the parser before it.

    `token._.deps` is then a list of (head, relation). The rules read UPOS, features and lemmas
    where the Doc has them, so the component goes after the tagger and the lemmatizer.
    """
    from .enhancer import StackEnhancer

    return StackEnhancer(nlp.vocab, name)


@Language.factory(
    "hmm_tagger",
    assigns=["token.tag", "token._.tags"],
    requires=[],
    default_config={"tagset": "xpos", "scorer": {"@scorers": "stackparse.tagger_scorer.v1"}},
    default_score_weights={"tag_acc": 1.0},
)
def make_hmm_tagger(nlp: Language, name: str, tagset: str, scorer: Callable | None) -> Any:
    """Tag with a hidden Markov model: a baseline that trains in seconds, by counting."""
    from .hmm_tagger import HMMTagger

    return HMMTagger(nlp.vocab, name, tagset=tagset, scorer=scorer)


@Language.factory(
    "stack_lemmatizer",
    assigns=["token.lemma"],
    requires=["doc.tensor"],
    default_config={
        "model": {
            "@architectures": "stackparse.Tagger.v1",
            "tok2vec": _LISTENER,
            "state_width": 416,
        },
        "min_tree_freq": 2,
        "top_k": 3,
        "overwrite": False,
        "dictionary": True,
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
    dictionary: bool | str = True,
) -> Any:
    """Set `token.lemma_`. It reads the tags, if there are any, so it goes after the tagger.

    `dictionary` is whether to ask the dictionary of the pipeline's language, or another's code.
    """
    from ..lemmas.dictionary import Dictionary
    from .lemmatizer import StackLemmatizer

    return StackLemmatizer(
        nlp.vocab,
        model,
        name,
        min_tree_freq=min_tree_freq,
        top_k=top_k,
        overwrite=overwrite,
        scorer=scorer,
        dictionary=Dictionary.for_setting(dictionary, nlp.lang or ""),
    )


@Language.factory(
    "stack_ner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    requires=["doc.tensor"],
    default_config={
        "model": {"@architectures": "stackparse.EntityRecognizer.v1", "tok2vec": _LISTENER},
        "scorer": {"@scorers": "spacy.ner_scorer.v1"},
    },
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_ner(nlp: Language, name: str, model: Model, scorer: Callable | None) -> Any:
    """Add named entities to `doc.ents`, among the words that aren't in one yet."""
    from .ner import StackNER

    return StackNER(nlp.vocab, model, name, scorer=scorer)


@Language.factory(
    "stack_parser",
    assigns=["token.dep", "token.head", "token.is_sent_start", "doc.sents"],
    requires=["doc.tensor"],
    default_config={
        "model": {"@architectures": "stackparse.BiaffineParser.v1", "tok2vec": _LISTENER},
        "max_length": 250,
        "tag_inputs": [],
        "keep_annotations": False,
        "confidence": True,
        "ud_rules": True,
        "projective": False,
        "clearnlp": False,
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
    ud_rules: bool,
    projective: bool,
    scorer: Callable | None,
    clearnlp: bool = False,
) -> Any:
    """Give each sentence one labelled tree. It reads `max_length` words at a time.

    `tag_inputs` names the tagsets that the parser embeds. With `keep_annotations`, the tree
    contains the heads and relations that the Doc already has. With `ud_rules`, a parser whose
    labels are those of Universal Dependencies keeps to what its validator allows, such as one
    subject for each verb. With `projective`, no arcs cross. With `clearnlp`, English UD trees are
    rewritten in the scheme of spaCy's pipelines.
    """
    from .parser import StackParser

    return StackParser(
        nlp.vocab,
        model,
        name,
        max_length=max_length,
        tag_inputs=tag_inputs,
        keep_annotations=keep_annotations,
        confidence=confidence,
        ud_rules=ud_rules,
        projective=projective,
        clearnlp=clearnlp,
        scorer=scorer,
    )


@Language.factory(
    "stack_splitter",
    assigns=["token.is_sent_start"],
    requires=[],
    default_config={
        "model": {"@architectures": "stackparse.Splitter.v1"},
        "scorer": {"@scorers": "spacy.senter_scorer.v1"},
    },
    default_score_weights={"sents_f": 1.0, "sents_p": None, "sents_r": None},
)
def make_splitter(nlp: Language, name: str, model: Model, scorer: Callable | None) -> Any:
    """Set the sentence boundaries that are unset, with a small network of its own."""
    from .splitter import StackSplitter

    return StackSplitter(nlp.vocab, model, name, scorer=scorer)


@Language.factory(
    "stack_suffix_lemmatizer",
    assigns=["token.lemma"],
    default_config={
        "language": None,
        "dictionary": True,
        "overwrite": False,
        "scorer": {"@scorers": "spacy.lemmatizer_scorer.v1"},
    },
    default_score_weights={"lemma_acc": 1.0},
)
def make_suffix_lemmatizer(
    nlp: Language,
    name: str,
    language: str | None,
    dictionary: bool | str,
    overwrite: bool,
    scorer: Callable | None,
) -> Any:
    """Set `token.lemma_` without a network. It reads the tags, so it goes after the tagger.

    `language` is the pipeline's by default. With "xx" it is guessed for each Doc.
    """
    from .suffix_lemmatizer import SuffixLemmatizer

    return SuffixLemmatizer(
        nlp.vocab,
        name,
        language=language or nlp.lang or "xx",
        dictionary=dictionary,
        overwrite=overwrite,
        scorer=scorer,
    )


@Language.factory(
    "stack_tagger",
    assigns=["token.tag", "token.pos", "token.morph", "token._.tags"],
    requires=["doc.tensor"],
    default_config={
        "model": {"@architectures": "stackparse.Tagger.v1", "tok2vec": _LISTENER},
        "heads": None,
        "tag_head": "xpos",
        "pos_head": "upos",
        "morph_head": "feats",
        "annotate_in_update": False,
        "keep_annotations": False,
        "confidence": True,
        "split_features": False,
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
    split_features: bool = False,
) -> Any:
    """Set the tags of several tagsets, with a classifier for each on the encoder's states.

    `heads` gives each tagset the weight of its loss. `tag_head`, `pos_head` and `morph_head` name
    the tagsets that fill `token.tag_`, `token.pos_` and `token.morph`. With `split_features`,
    each feature is predicted by itself.
    """
    from .tagger import StackTagger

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
        split_features=split_features,
        scorer=scorer,
    )


@Language.factory("stack_words", assigns=["token._.words"], default_config={"language": None})
def make_words(nlp: Language, name: str, language: str | None) -> Any:
    """Give fused forms such as "zum" their words. It reads the tags and the tree, so it goes last.

    With a `language`, it learns a table for each treebank's name, and follows that one.
    """
    from .fused_forms import FusedForms

    return FusedForms(nlp.vocab, name, language)
