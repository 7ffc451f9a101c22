"""Teaching a trained pipeline the contractions of a corpus."""

from collections.abc import Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ...doc import get_multiwords, get_parts
from ...pipeline.fused_forms import FusedForms


def add_contractions(nlp: Language, docs: Sequence[Doc]) -> list[str]:
    """Gives the forms that now get the corpus's words, and didn't before."""
    return sorted({*_add_divided(nlp.tokenizer, docs), *_add_fused(nlp, docs)})


def _add_fused(nlp: Language, docs: Sequence[Doc]) -> list[str]:
    if not any(len(parts) > 1 for doc in docs for parts in get_parts(doc).values()):
        return []
    tables: list[Any] = [c for _, c in nlp.components if isinstance(c, FusedForms)]
    tables = tables or [nlp.add_pipe("stack_words")]
    return tables[0].learn_more(docs)


def _add_divided(tokenizer: Any, docs: Sequence[Doc]) -> list[str]:
    if not hasattr(tokenizer, "learn_more"):
        return []
    examples = {form: (words, doc) for doc in docs for form, words in _splits(doc).items()}

    def is_split(form: str) -> bool:
        # A learned tokenizer may need the sentence, and rules don't record each of their splits.
        words, doc = examples[form]
        is_split_alone = [token.text for token in tokenizer(form)] == words
        return is_split_alone or _splits(tokenizer(doc._.original_text)).get(form) == words

    missed = [form for form in examples if not is_split(form)]
    tokenizer.learn_more(docs)
    return list(filter(is_split, missed))


def _splits(doc: Doc) -> dict[str, list[str]]:
    return {
        span.form: [token.text for token in doc.char_span(span.start, span.end) or ()]
        for span in get_multiwords(doc)
    }
