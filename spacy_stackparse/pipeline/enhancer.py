"""`stack_enhancer`: the enhanced graph of Universal Dependencies, in `token._.deps`."""

from spacy.attrs import DEP
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..doc import register_extensions, set_graph
from ..errors import InputError
from ..syntax.detection import is_clearnlp
from ..syntax.enhanced import Graph, enhance, is_universal


class StackEnhancer(Pipe):
    def __init__(self, vocab: Vocab, name: str = "stack_enhancer") -> None:
        self.vocab, self.name = vocab, name
        register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        if len(doc) and not doc.has_annotation(DEP):
            raise InputError(f"'{self.name}' needs trees, so a parser must run before it.")
        graph = Graph(doc)
        if not is_universal(graph.by_kind) or is_clearnlp(doc):
            others = sorted(kind for kind in graph.by_kind if not is_universal([kind]))
            raise InputError(
                f"'{self.name}' reads trees of Universal Dependencies version 2, and these have "
                f"{'the relations ' + ', '.join(others) if others else 'been rewritten'}. "
                "In a pipeline with stack_clearnlp, add it with before='stack_clearnlp'. "
                "In place of en-spacy, use en."
            )
        register_extensions()
        set_graph(doc, enhance(graph))
        return doc
