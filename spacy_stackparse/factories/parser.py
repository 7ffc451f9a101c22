"""The factory of `stack_parser`."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

from .listener import LISTENER


@Language.factory(
    "stack_parser",
    assigns=["token.dep", "token.head", "token.is_sent_start", "doc.sents"],
    requires=["doc.tensor"],
    default_config={
        "model": {"@architectures": "stackparse.BiaffineParser.v1", "tok2vec": LISTENER},
        "max_length": 250,
        "tag_inputs": [],
        "keep_annotations": False,
        "confidence": True,
        "ud_rules": True,
        "projective": False,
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
) -> Any:
    """Give each sentence one labelled tree. A sentence of over `max_length` words is cut.

    `tag_inputs` names the tagsets that the parser embeds. With `keep_annotations`, the tree
    contains the heads and relations that the Doc already has. With `ud_rules`, a parser whose
    labels are those of Universal Dependencies keeps to what its validator allows, such as one
    subject for each verb. With `projective`, no arcs cross.
    """
    from ..pipeline.parser import StackParser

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
        scorer=scorer,
    )
