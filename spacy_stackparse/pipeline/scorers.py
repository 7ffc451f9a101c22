"""The scores of `spacy train` and `spacy evaluate`. Words without gold don't count.

As in the UD shared tasks, punctuation counts and relation subtypes don't. spaCy's `score_deps`
does the reverse, and lets one Doc's missing heads spoil the next Doc's score.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from spacy import registry
from spacy.attrs import MORPH, POS, TAG
from spacy.scorer import PRFScore
from spacy.tokens import Token
from spacy.training import Example

from ..doc import read_tags
from .base import MISSING
from .gold import aligned_tokens, head_tokens

_SCORE_OF_ATTRIBUTE = {TAG: "tag_acc", POS: "pos_acc", MORPH: "morph_acc"}


@registry.scorers("stackparse.tagger_scorer.v1")
def make_tagger_scorer() -> Callable:
    """Score each tagset over the words that have a gold tag in it."""
    return score_tags


@registry.scorers("stackparse.parser_scorer.v1")
def make_parser_scorer() -> Callable:
    """Score UAS and LAS over the words with a gold head, punctuation included, without subtypes."""
    return score_trees


def score_tags(
    examples: Iterable[Example],
    *,
    tagsets: Iterable[str],
    fills: Mapping[int, str],
    **_: Any,
) -> dict[str, float | None]:
    counts = {tagset: PRFScore() for tagset in tagsets}
    for example in examples:
        matches = aligned_tokens(example).tolist()
        for tagset, count in counts.items():
            gold, guesses = read_tags(example.y, tagset), read_tags(example.x, tagset)
            count.score_set(*_answers(example, matches, guesses, gold, lambda tag: bool(tag)))
    accuracy = {tagset: _f_score(count) for tagset, count in counts.items()}
    return {
        **{name: accuracy.get(fills.get(attr, "")) for attr, name in _SCORE_OF_ATTRIBUTE.items()},
        **{f"tags_{tagset}_acc": value for tagset, value in accuracy.items()},
    }


def score_trees(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    unlabelled, labelled = PRFScore(), PRFScore()
    by_relation: defaultdict[str, PRFScore] = defaultdict(PRFScore)
    for example in examples:
        matches = aligned_tokens(example).tolist()
        heads = head_tokens(example.y).tolist()
        guesses = [matches[token.head.i] for token in example.x]
        unlabelled.score_set(*_answers(example, matches, guesses, heads, lambda h: h != MISSING))
        guessed, gold = _answers(
            example,
            matches,
            list(zip(guesses, map(_relation, example.x), strict=True)),
            list(zip(heads, map(_relation, example.y), strict=True)),
            lambda arc: bool(arc[1]),
        )
        labelled.score_set(guessed, gold)
        for relation in {arc[1] for _, arc in guessed | gold}:
            by_relation[relation].score_set(
                *({item for item in side if item[1][1] == relation} for side in (guessed, gold))
            )
    return {
        "dep_uas": _f_score(unlabelled),
        "dep_las": _f_score(labelled),
        "dep_las_per_type": {name: count.to_dict() for name, count in by_relation.items()} or None,
    }


def _relation(token: Token) -> str:
    return token.dep_.lower().partition(":")[0]


def _answers(
    example: Example,
    matches: list[int],
    guesses: Sequence[Any],
    gold: Sequence[Any],
    is_known: Callable[[Any], bool],
) -> tuple[set, set]:
    """The guessed and the gold `(reference token, value)` pairs."""
    expected = {(t.i, gold[t.i]) for t in example.y if not t.is_space and is_known(gold[t.i])}
    guessed = {
        # A word that the reference doesn't have gets a number of its own, and counts as wrong.
        (match if match != MISSING else -1 - token.i, guesses[token.i])
        for token, match in zip(example.x, matches, strict=True)
        if expected and not token.is_space and (match == MISSING or is_known(gold[match]))
    }
    return guessed, expected


def _f_score(count: PRFScore) -> float | None:
    return count.fscore if len(count) else None
