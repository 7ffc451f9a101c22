"""Lemma accuracy where it is hard. Most words are their own lemma, which flatters the average."""

from collections import Counter
from collections.abc import Container, Sequence

from ..corpus.sentence import BLANK, Word
from .alignment import Alignment
from .analysis import NOT_A_WORD, Row, share

_TOP = 20

Pair = tuple[Word, str]  # a gold word, and the system's lemma


def lemma_scores(alignment: Alignment, known: Container[str] | None) -> Row:
    system = alignment.system.words
    pairs = [
        (word, NOT_A_WORD if (s := alignment.system_of.get(g)) is None else system[s].lemma)
        for g, word in enumerate(alignment.gold.words)
        if word.lemma != BLANK
    ]
    if not pairs or all(word.lemma == BLANK for word in system):
        return {"lemma_accuracy": None, "lemma_errors": []}
    unknown = None if known is None else [pair for pair in pairs if pair[0].form not in known]
    errors = Counter((word.form, word.lemma, guess) for word, guess in pairs if guess != word.lemma)
    return {
        "lemma_accuracy": {
            "all": _accuracy(pairs),
            "inflected": _accuracy([pair for pair in pairs if _is_inflected(pair[0])]),
            "unknown": None if unknown is None else _accuracy(unknown),
        },
        "lemma_errors": [
            {"word": form, "gold": lemma, "predicted": guess, "errors": count}
            for (form, lemma, guess), count in errors.most_common(_TOP)
        ],
    }


def _is_inflected(word: Word) -> bool:
    """Nouns and verbs alone, or the few forms of "be" and the pronouns would outnumber them."""
    is_open_class = word.upos in ("NOUN", "VERB", BLANK)
    return is_open_class and word.form.lower() != word.lemma.lower()


def _accuracy(pairs: Sequence[Pair]) -> Row:
    return {
        "words": len(pairs),
        "accuracy": share(guess == word.lemma for word, guess in pairs),
        "ignoring_case": share(guess.lower() == word.lemma.lower() for word, guess in pairs),
    }
