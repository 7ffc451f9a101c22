"""Giving a trained pipeline more words and tags, without changing what it predicts."""

from collections.abc import Iterable, Mapping
from typing import Any

from spacy.language import Language

from ..models.lexicon import UNKNOWN, Lexicon
from ..models.network import Network, network_of
from ..spelling import normalise
from ..weights import Arrays

_MAX_NEW_WORDS = 20_000


def add_words(encoder: Any, counts: Mapping[str, int], min_count: int) -> int:
    """Give the frequent unknown words embeddings of their own, starting as the unknown one."""
    network, old = network_of(encoder), encoder.attrs["lexicon"]
    if not network.sizes["word_width"]:
        return 0
    totals: dict[str, int] = {}
    for form, count in counts.items():
        if form not in old and not form.isspace():
            word = normalise(form).lower()
            totals[word] = totals.get(word, 0) + count
    frequent = sorted((w for w in totals if totals[w] >= min_count), key=lambda w: -totals[w])
    new = Lexicon([*old.words, *frequent[:_MAX_NEW_WORDS]], old.chars, old.folded)
    table = _grow(network, words=len(new.words) + 1)["inputs.word.trained.weight"]
    table[len(old.words) + 1 :] = table[UNKNOWN]
    encoder.attrs["lexicon"] = new
    return len(new.words) - len(old.words)


def add_tags(nlp: Language, name: str, tagset: str, tags: Iterable[str]) -> None:
    """Add tags to one of a tagger's tagsets, or a new tagset. New tags start with no say."""
    tagger: Any = nlp.get_pipe(name)
    known = tagger.tagsets.setdefault(tagset, [])
    size = len(known)
    known += sorted(set(tags) - {*known, ""})
    if tagset not in tagger.heads:
        tagger.heads[tagset] = 1.0
        nlp.get_pipe_config(name)["heads"] = dict(tagger.heads)
    counts = [len(tags) for tags in tagger.tagsets.values()]
    arrays = _grow(network_of(tagger.model), tag_counts=counts)
    arrays[f"heads.{list(tagger.tagsets).index(tagset)}.2.weight"][size:] = 0


def _grow(network: Network, **sizes: Any) -> Arrays:
    """Gives the new arrays, which can still be changed. They only gain rows, at their end."""
    old = network.weights
    network.initialise(**{**old.sizes, **sizes})
    network.weights = new = network.weights
    for name, array in old.arrays.items():
        new.arrays[name][: len(array)] = array
    return new.arrays
