"""Lemma accuracy where it is hard. Most words are their own lemma, which flatters the average."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from ..corpus.sentence import BLANK, Word
from .alignment import Alignment
from .analysis import NOT_A_WORD, TOP, commonest, share, with_errors
from .rows import Cases, Row, RowWithCases, named


class _Pair(NamedTuple):
    number: int
    gold: Word
    guess: str


def lemma_scores(alignment: Alignment, known: Container[str] | None) -> Row:
    system = alignment.system.words
    pairs = [
        _Pair(g, word, NOT_A_WORD if (s := alignment.system_of.get(g)) is None else system[s].lemma)
        for g, word in enumerate(alignment.gold.words)
        if word.lemma != BLANK
    ]
    if not pairs or all(word.lemma == BLANK for word in system):
        return {"lemma_accuracy": None, "lemma_errors": [], "lemmas_by_upos": []}
    unknown = None if known is None else [pair for pair in pairs if pair.gold.form not in known]
    errors, by_upos = defaultdict(list), defaultdict(list)
    for pair in pairs:
        # From raw text, the tokenizer's errors would fill the list.
        if pair.guess not in (pair.gold.lemma, NOT_A_WORD):
            errors[pair.gold.form, pair.gold.lemma, pair.guess].append(pair.number)
        if pair.gold.upos != BLANK:
            by_upos[pair.gold.upos].append(pair)
    return {
        "lemma_accuracy": {
            "all": _accuracy(pairs),
            "inflected": _accuracy([pair for pair in pairs if _is_inflected(pair.gold)]),
            "unknown": None if unknown is None else _accuracy(unknown),
        },
        "lemma_errors": [
            RowWithCases(
                {"word": form, "gold": lemma, "predicted": guess, "errors": len(words)},
                Cases("wrong", words),
            )
            for (form, lemma, guess), words in commonest(errors)[:TOP]
        ],
        "lemmas_by_upos": [named(_accuracy(found), upos=tag) for tag, found in commonest(by_upos)],
    }


def _is_inflected(word: Word) -> bool:
    """Nouns and verbs alone, or the few forms of "be" and the pronouns would outnumber them."""
    is_open_class = word.upos in ("NOUN", "VERB", BLANK)
    return is_open_class and word.form.lower() != word.lemma.lower()


def _accuracy(pairs: Sequence[_Pair]) -> Row:
    answers = [(number, guess == word.lemma) for number, word, guess in pairs]
    cells = {
        "words": len(pairs),
        "accuracy": share(is_right for _, is_right in answers),
        "ignoring_case": share(guess.lower() == word.lemma.lower() for _, word, guess in pairs),
    }
    return with_errors(cells, answers)
