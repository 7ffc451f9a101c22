"""Teaching a trained tokenizer the contractions of a corpus."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc

from ...doc import get_multiwords


def add_contractions(tokenizer: Any, docs: Sequence[Doc]) -> list[str]:
    """Gives the forms that it now splits as the corpus does, and didn't before."""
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
    return sorted(filter(is_split, missed))


def _splits(doc: Doc) -> dict[str, list[str]]:
    return {
        span.form: [token.text for token in doc.char_span(span.start, span.end) or ()]
        for span in get_multiwords(doc)
    }
