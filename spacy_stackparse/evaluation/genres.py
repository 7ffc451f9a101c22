"""The genre of each sentence, from its document's attributes, its id or its file."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..corpus.sentence import Sentence
from ..errors import InputError

_USUAL_KEYS = ("genre", "subcorpus", "sent_id", "file")
_MAX_GUESSED_GENRES = 30
_NONE = "(none)"


def genres(sentences: Sequence[Sentence], key: str | None = None) -> list[str] | None:
    """Without a key, the first of the usual ones that makes a few groups; None if none does."""
    if key is not None:
        values = _values(sentences, key)
        if set(values) == {_NONE}:
            raise InputError(f"No sentence or document of the gold corpus has '{key}'.")
        return values
    for usual in _USUAL_KEYS:
        values = _values(sentences, usual)
        if 1 < len(set(values)) <= _MAX_GUESSED_GENRES:
            return values
    return None


def _values(sentences: Sequence[Sentence], key: str) -> list[str]:
    if key == "file":
        return [Path(sentence.source).name for sentence in sentences]
    if key == "sent_id":
        prefixes = (re.match(r"[^\W\d_]+", s.comment("sent_id") or "") for s in sentences)
        return [prefix[0] if prefix else _NONE for prefix in prefixes]
    values, current, source = [], _NONE, None
    for sentence in sentences:
        if sentence.opens("doc") or sentence.source != source:
            current, source = _NONE, sentence.source
        for name, value in sentence.metadata():
            if name.rpartition("::")[2] == key or name == f"newdoc {key}":
                current = value
        values.append(current)
    return values
