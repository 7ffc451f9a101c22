"""Teaching a trained tokenizer the contractions of a corpus."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc

from ..annotations import get_multiwords


def add_contractions(tokenizer: Any, docs: Sequence[Doc]) -> list[str]:
    """Gives the forms that it now splits as the corpus does, and didn't before."""
    if not hasattr(tokenizer, "learn_more"):
        return []
    splits = {
        span.form: [token.text for token in doc.char_span(span.start, span.end) or ()]
        for doc in docs
        for span in get_multiwords(doc)
    }

    def missed() -> set[str]:
        return {
            form for form, words in splits.items() if [t.text for t in tokenizer(form)] != words
        }

    before = missed()
    tokenizer.learn_more(docs)
    return sorted(before - missed())
