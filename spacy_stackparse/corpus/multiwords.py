"""Joining the syntactic words of a multi-word token into one word."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from .blanks import blank
from .sentence import BLANK, Multiword, Sentence, Word

# Tagsets that have a tag of their own for a contraction.
_FUSED_TAGS = {"APPR+ART": "APPRART"}


def split_by_rule(lang: str | None, form: str, words: list[str]) -> bool:
    """Whether spaCy's rules for the language split a token so, as they do English "don't"."""
    return [token.text for token in _stock_tokenizer(lang or "xx")(form)] == words


@cache
def _stock_tokenizer(lang: str) -> Callable:
    return blank(lang).tokenizer


def merge_multiwords(sentence: Sentence, stays_split: Callable[[str, list[str]], bool]) -> Sentence:
    """The word nearest the root gives the joined word its head, relation, lemma and UPOS."""
    merging = {
        token.start: token
        for token in sentence.multiwords
        if not stays_split(token.form, [w.form for w in sentence.words[token.start : token.end]])
    }
    if not merging:
        return sentence
    words: list[Word] = []
    firsts: list[int] = []
    numbers = [0]  # each old word's new number, after the root's
    while (start := len(numbers) - 1) < len(sentence.words):
        token = merging.get(start)
        words.append(_joined(sentence, token) if token else sentence.words[start])
        firsts.append(start)
        numbers += [len(words)] * (token.end - start if token else 1)
    return replace(
        sentence,
        # The enhanced graph refers to the old numbers.
        words=[replace(w, head=w.head and numbers[w.head], deps=BLANK) for w in words],
        multiwords=[
            replace(token, start=numbers[token.start], end=numbers[token.end])
            for token in sentence.multiwords
            if token.start not in merging
        ],
        empty_nodes=[],
        lines=[sentence.lines[first] for first in firsts] if sentence.lines else (),
    )


def _joined(sentence: Sentence, token: Multiword) -> Word:
    parts = sentence.words[token.start : token.end]
    main = min(parts, key=lambda word: _depth(sentence, word))
    tags = "+".join(word.xpos for word in parts)
    features = {
        item.partition("=")[0]: item
        for word in (*parts, main)
        for item in word.feats.split("|")
        if item != BLANK
    }
    return replace(
        main,
        form=token.form,
        xpos=BLANK if any(word.xpos == BLANK for word in parts) else _FUSED_TAGS.get(tags, tags),
        feats="|".join(sorted(features.values(), key=str.lower)) or BLANK,
        misc=token.misc,
    )


def _depth(sentence: Sentence, word: Word) -> int:
    depth = 0
    while word.head:
        word, depth = sentence.words[word.head - 1], depth + 1
    return depth
