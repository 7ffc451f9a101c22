"""Components that can be switched off one by one, as those of spaCy's English pipelines can.

There the parser needs neither `senter` nor `tagger`, and `ner` needs nothing. Ours do, so each
runs a disabled component for itself, and afterwards takes that annotation off the Docs again.
"""

from contextlib import ExitStack
from functools import partial
from typing import Any

from spacy.attrs import MORPH, POS, SENT_START, TAG
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from ..doc import TAGS
from ..errors import warn
from .base import Component

# Each component with those whose annotation it reads.
NEEDS = {
    "senter": (),
    "tok2vec": ("senter",),
    "tagger": ("tok2vec",),
    "lemmatizer": ("tok2vec", "tagger"),
    "parser": ("senter", "tok2vec", "tagger"),
    "ner": ("senter", "tok2vec"),
}


def own_components(nlp: Language) -> dict[str, Any]:
    """A user may have put one of spaCy's in the place of ours, under the same name."""
    return {name: c for name, c in nlp.components if name in NEEDS and isinstance(c, Component)}


def make_independent(nlp: Language) -> None:
    components, own = dict(nlp.components), own_components(nlp)
    for name, component in own.items():
        # The parser's sentences are its own annotation, and stay.
        supply = _SUPPLIERS | ({"senter": _split} if name == "parser" else {})
        needed = [other for other in NEEDS[name] if other in components]
        component.prerequisites = [partial(supply[other], components[other]) for other in needed]
    if "senter" in own:
        own["senter"].prerequisites = [partial(_defer_to_sentencizer, nlp)]
    for name in sorted({other for user in own for other in NEEDS[user]} - {*components}):
        warn(f"'{name}' is excluded, and other components need it. Disable it instead.")


def _defer_to_sentencizer(nlp: Language, docs: list[Doc], afterwards: ExitStack) -> None:
    """A sentencizer sets only the boundaries that are unset, and `senter` would leave it none."""
    for name, component in nlp.pipeline:
        if name == "parser":
            return
        if isinstance(component, Sentencizer):
            _run(component, docs)


def _split(senter: Any, docs: list[Doc], afterwards: ExitStack) -> None:
    _run(senter, _unsplit(docs))


def _lend_sentences(senter: Any, docs: list[Doc], afterwards: ExitStack) -> None:
    for doc in (docs := _unsplit(docs)):
        afterwards.callback(doc.from_array, [SENT_START], doc.to_array(SENT_START))
    _run(senter, docs)


def _lend_tensors(encoder: Any, docs: list[Doc], afterwards: ExitStack) -> None:
    width = encoder.model.get_dim("nO")
    for doc in (docs := [d for d in docs if getattr(d.tensor, "shape", 0) != (len(d), width)]):
        afterwards.callback(setattr, doc, "tensor", doc.tensor)
    _run(encoder, docs)


def _lend_tags(tagger: Any, docs: list[Doc], afterwards: ExitStack) -> None:
    attributes = [TAG, POS, MORPH]
    for doc in (docs := [doc for doc in docs if not doc.has_annotation(TAG)]):
        afterwards.callback(doc.from_array, attributes, doc.to_array(attributes))
        afterwards.callback(doc.user_data.pop, TAGS, None)
    _run(tagger, docs)


def _unsplit(docs: list[Doc]) -> list[Doc]:
    return [doc for doc in docs if not doc.has_annotation(SENT_START, require_complete=True)]


def _run(component: Any, docs: list[Doc]) -> None:
    if docs:
        list(component.pipe(docs, batch_size=len(docs)))


_SUPPLIERS = {"senter": _lend_sentences, "tok2vec": _lend_tensors, "tagger": _lend_tags}
