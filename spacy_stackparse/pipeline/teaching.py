"""Running a pipeline so that its Docs can teach: with the probabilities of its choices."""

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..doc import CONFIDENCE
from . import distributions
from .parser import StackParser
from .tagger import StackTagger


def annotate_with_distributions(nlp: Language, docs: list[Doc]) -> list[Doc]:
    for name, component in nlp.pipeline:
        if isinstance(component, StackTagger):
            tagging = component.predict(docs)
            component.set_annotations(docs, tagging)
            for kind, scores in tagging.scores.items():
                distributions.store_labels(tagging.words, kind, scores, component.tagsets[kind])
        elif isinstance(component, StackParser):
            parse = component.predict(docs)
            component.set_annotations(docs, parse)
            if (output := parse.output) is not None:
                distributions.store_heads(parse.words, output.arc_scores)
                distributions.store_labels(
                    parse.words, distributions.RELATIONS, output.label_scores, component.labels
                )
        else:
            with nlp.select_pipes(enable=name):
                docs = list(nlp.pipe(docs))
    for doc in docs:
        doc.tensor = np.zeros((0,), dtype=np.float32)
        doc.user_data.pop(CONFIDENCE, None)
    return docs
