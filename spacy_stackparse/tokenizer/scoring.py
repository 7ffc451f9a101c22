"""A tokenizer's score in the training table."""

from collections import Counter
from collections.abc import Callable, Iterable

from spacy.tokens import Doc
from spacy.training import Example

from ..doc.multiwords import original_span, original_text


def score_words(
    tokenize: Callable[[str], Doc], examples: Iterable[Example]
) -> dict[str, float | None]:
    """The F1 on syntactic words, from the text as it was written.

    spaCy's `token_f` scores `example.predicted`, to which the readers give the gold words.
    """
    right = total = 0
    for example in examples:
        if not example.reference.has_unknown_spaces:
            gold = _words(example.reference)
            found = _words(tokenize(original_text(example.reference)))
            right += (gold & found).total()
            total += gold.total() + found.total()
    return {"words_f": 2 * right / total if total else None}


def _words(doc: Doc) -> Counter[tuple[tuple[int, int], int]]:
    return Counter((original_span(token), token.lower) for token in doc if not token.is_space)
