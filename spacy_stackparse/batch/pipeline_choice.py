"""A pipeline by name, with a command's changes to it, for processes that must load their own."""

from dataclasses import dataclass

from spacy.language import Language

from ..loading import load_model, use_threads
from .in_process import add_enhancer, keep_annotations_in


@dataclass(frozen=True)
class PipelineChoice:
    model: str
    keep_annotations: bool = False
    enhanced: bool = False
    threads: int = 1

    def load(self) -> Language:
        nlp = load_model(self.model)
        if self.keep_annotations:
            keep_annotations_in(nlp)
        if self.enhanced:
            add_enhancer(nlp)
        if self.threads > 1:
            use_threads(nlp, self.threads)
        return nlp
