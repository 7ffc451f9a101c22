"""The factory of `stack_tagger`."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

from .listener import LISTENER


@Language.factory(
    "stack_tagger",
    assigns=["token.tag", "token.pos", "token.morph", "token._.tags"],
    requires=["doc.tensor"],
    default_config={
        "model": {"@architectures": "stackparse.Tagger.v1", "tok2vec": LISTENER},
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
    from ..pipeline.tagger import StackTagger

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
