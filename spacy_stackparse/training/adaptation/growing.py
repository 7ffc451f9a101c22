"""Giving a trained pipeline more words and labels, without changing what it predicts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from spacy.attrs import MORPH, POS, TAG
from spacy.language import Language
from spacy.tokens import Doc

from ...doc import TREEBANK_TAGSETS, read_tags
from ...lemmas.casing import CASINGS
from ...lemmas.word import TaggedWord
from ...ml.encoder.lexicon import UNKNOWN, Lexicon
from ...ml.network import Network, network_of
from ...ml.tagger.features import attested_features
from ...ml.weights import Weights

# For a new label, the known one whose weights it starts with. So a few examples can teach it.
Nearest = Mapping[str, str]

_MAX_NEW_FORMS = 20_000
_SETTINGS = {TAG: "tag_head", POS: "pos_head", MORPH: "morph_head"}
# In place of the label that a new one starts as: it starts at zero.
_NONE = -1


def add_words(encoder: Any, counts: Mapping[str, int], min_count: int) -> list[str]:
    """Give frequent unknown words and characters embeddings, which start as the unknown one's."""
    network, old = network_of(encoder), encoder.attrs["lexicon"]
    unknown = Counter({f: n for f, n in counts.items() if f not in old and not f.isspace()})
    found = Lexicon.from_counts(dict(unknown.most_common(_MAX_NEW_FORMS)), min_count)
    words = list(found.words) if network.sizes["word_width"] else []
    chars = [char for char in found.chars if char not in old.chars and network.sizes["char_width"]]
    for size, known, new in ("words", old.words, words), ("chars", old.chars, chars):
        count = len(known) + 1
        _grow(network, count, [UNKNOWN] * len(new), **{size: count + len(new)})
    encoder.attrs["lexicon"] = Lexicon([*old.words, *words], [*old.chars, *chars], old.folded)
    return words


def add_tags(
    nlp: Language, name: str, tagset: str, tags: Iterable[str], nearest: Nearest
) -> list[str]:
    """Add tags to one of a tagger's tagsets, or a new tagset. Gives those that it lacked."""
    tagger: Any = nlp.get_pipe(name)
    new = sorted(tagger.columns_for(tagset, tags).difference(tagger.tagsets.get(tagset, ())))
    if not new:
        return []
    config = nlp.get_pipe_config(name)
    if tagset not in tagger.heads:
        tagger.heads[tagset] = 1.0
        config["heads"] = dict(tagger.heads)
    if (attribute := TREEBANK_TAGSETS.get(tagset)) is not None:
        if tagset not in tagger.tagsets and tagger.fills.get(attribute) not in tagger.tagsets:
            tagger.fills[attribute] = config[_SETTINGS[attribute]] = tagset
    known = tagger.tagsets.setdefault(tagset, [])
    count, like = len(known), _starts(known, new, nearest)
    known += new
    counts = [len(tags) for tags in tagger.tagsets.values()]
    _grow(network_of(tagger.model), count, like, tag_counts=counts)
    return new


def add_features_of_upos(tagger: Any, docs: Iterable[Doc]) -> None:
    """Let each UPOS have the features that it has in these Docs too."""
    if not (attested := tagger.cfg.get("features_of_upos")):
        return
    pairs = (zip(read_tags(doc, "upos"), read_tags(doc, "feats"), strict=True) for doc in docs)
    found = attested_features(chain.from_iterable(pairs))
    merged = {upos: sorted({*attested.get(upos, ()), *values}) for upos, values in found.items()}
    tagger.cfg["features_of_upos"] = attested | merged
    for names in tagger.cfg.get("features_of_language", {}).values():
        for upos, values in found.items():
            own = {*names.get(upos, "").split(), *(value.partition("=")[0] for value in values)}
            names[upos] = " ".join(sorted(own))


def add_tag_inputs(parser: Any, tagset: str, tags: Iterable[str]) -> None:
    """If the parser embeds that tagset, new tags start as its unknown one."""
    inputs = parser.cfg["tag_inputs"]
    if tagset in inputs:
        new, count = sorted(set(tags).difference(inputs[tagset], [""])), len(inputs[tagset]) + 1
        inputs[tagset] = inputs[tagset] + new
        counts = [len(known) + 1 for known in inputs.values()]
        _grow(network_of(parser.model), count, [UNKNOWN] * len(new), tag_counts=counts)


def add_relations(parser: Any, relations: Iterable[str], nearest: Nearest) -> list[str]:
    """Gives those that the parser lacked."""
    known = parser.labels
    new = sorted(set(relations) - {*known, "root", "_", ""})
    like = _starts(known, new, nearest)
    _grow(network_of(parser.model), len(known), like, labels=len(known) + len(new))
    parser.cfg["labels"] += new
    return new


def add_edit_trees(lemmatizer: Any, lemmas: Mapping[tuple[TaggedWord, str], int]) -> None:
    trees: Counter[int] = Counter()
    for (word, lemma), count in lemmas.items():
        trees[lemmatizer.trees.add(word.form.lower(), lemma.lower())] += count
    known = set(lemmatizer.labels)
    new = sorted(t for t, n in trees.items() if n >= lemmatizer.min_tree_freq and t not in known)
    sizes = [len(known) + len(new), len(CASINGS)]
    _grow(network_of(lemmatizer.model), len(known), [_NONE] * len(new), tag_counts=sizes)
    lemmatizer.cfg["labels"] += new


def _starts(known: Sequence[str], new: Sequence[str], nearest: Nearest) -> list[int]:
    ids: dict[str | None, int] = {label: i for i, label in enumerate(known)}
    return [ids.get(nearest.get(label), _NONE) for label in new]


def _grow(network: Network, count: int, like: Sequence[int], **sizes: Any) -> None:
    """Go from `count` labels to the new sizes. `like` has the label that each new one starts as.

    It holds for any architecture whose arrays have their labels outermost. New arrays are random.
    """
    if not like:
        return
    old, half_precision = network.weights, network.half_precision
    network.initialise(**{**old.sizes, **sizes})
    arrays = dict(network.weights.arrays)
    for name, array in old.arrays.items():
        if array.shape == arrays[name].shape:
            arrays[name] = array
            continue
        rows = array.reshape(count, -1)
        rows = np.vstack([rows, np.zeros_like(rows[:1])])
        arrays[name] = rows[[*range(count), *like]].reshape(arrays[name].shape)
    network.weights, network.half_precision = Weights(network.sizes, arrays), half_precision
