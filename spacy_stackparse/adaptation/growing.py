"""Giving a trained pipeline more words and tags, without changing what it predicts."""

from collections.abc import Iterable, Mapping
from typing import Any

import torch
from spacy.language import Language

from ..models.lexicon import UNKNOWN, Lexicon
from ..models.shim import NetworkShim
from ..spelling import normalise

_MAX_NEW_WORDS = 20_000


def add_words(encoder: Any, counts: Mapping[str, int], min_count: int) -> int:
    """Give the frequent unknown words embeddings of their own, starting as the unknown one."""
    shim, old = encoder.shims[0], encoder.attrs["lexicon"]
    if not shim.cfg["network"]["word_width"]:
        return 0
    totals: dict[str, int] = {}
    for form, count in counts.items():
        if form not in old and not form.isspace():
            word = normalise(form).lower()
            totals[word] = totals.get(word, 0) + count
    frequent = sorted((w for w in totals if totals[w] >= min_count), key=lambda w: -totals[w])
    new = Lexicon([*old.words, *frequent[:_MAX_NEW_WORDS]], old.chars, old.folded)
    _rebuild(shim, words=len(new.words) + 1)
    table = shim.network.inputs["word"].trained.weight.data
    table[len(old.words) + 1 :] = table[UNKNOWN]
    encoder.attrs["lexicon"] = new
    return len(new.words) - len(old.words)


def add_tags(nlp: Language, name: str, head: str, tags: Iterable[str]) -> None:
    """Add tags to a tagger's head, or a new head. New tags start with no say."""
    tagger: Any = nlp.get_pipe(name)
    known = tagger.tagsets.setdefault(head, [])
    size = len(known)
    known += sorted(set(tags) - {*known, ""})
    if head not in tagger.heads:
        tagger.heads[head] = 1.0
        nlp.get_pipe_config(name)["heads"] = dict(tagger.heads)
    shim = tagger.model.shims[0]
    _rebuild(shim, tag_counts=[len(tags) for tags in tagger.tagsets.values()])
    shim.network.heads[list(tagger.tagsets).index(head)][-1].weight.data[size:] = 0


def _rebuild(shim: NetworkShim, **sizes: Any) -> None:
    """Tensors only ever gain rows, at their end."""
    old = shim.network.state_dict()
    shim.build(**shim.cfg["network"] | sizes)
    with torch.no_grad():
        for name, tensor in shim.network.state_dict().items():
            if name in old:
                tensor[: len(old[name])] = old[name]
