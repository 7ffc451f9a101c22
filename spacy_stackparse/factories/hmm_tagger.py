"""The factory of `hmm_tagger`."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language


@Language.factory(
    "hmm_tagger",
    assigns=["token.tag", "token._.tags"],
    requires=[],
    default_config={"tagset": "xpos", "scorer": {"@scorers": "stackparse.tagger_scorer.v1"}},
    default_score_weights={"tag_acc": 1.0},
)
def make_hmm_tagger(nlp: Language, name: str, tagset: str, scorer: Callable | None) -> Any:
    """Tag with a hidden Markov model: a baseline that trains in seconds, by counting."""
    from ..pipeline.hmm_tagger import HMMTagger

    return HMMTagger(nlp.vocab, name, tagset=tagset, scorer=scorer)
