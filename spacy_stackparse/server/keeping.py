"""Analysing around given annotation, with a pipeline that other requests use without."""

from collections.abc import Iterable
from typing import Any

from spacy.language import Language

from ..batch.in_process import Item, annotate, keep_annotations_in
from ..pipeline.roles import Calibrated


def annotate_around(nlp: Language, items: Iterable[Item]) -> list[Any]:
    components: list[Any] = [component for _, component in nlp.pipeline]
    before = [(c, c.keep_annotations) for c in components if isinstance(c, Calibrated)]
    keep_annotations_in(nlp)
    try:
        return list(annotate(nlp, items, keep_annotations=True, confidence=True))
    finally:
        for component, keeps in before:
            component.keep_annotations = keeps
