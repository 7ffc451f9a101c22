"""Tagsets that a token's own attributes hold too. There the attribute counts: users correct it."""

from collections.abc import Mapping, Sequence

from spacy.attrs import IS_SPACE, MORPH, POS, TAG
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab

TREEBANK_TAGSETS = {"upos": POS, "xpos": TAG, "feats": MORPH}
NO_FEATURES = "_"

# From the treebank's name for an attribute to the tagset that fills it, as {"xpos": "ibk"}.
Fills = dict[str, str]
Columns = Mapping[str, Sequence[str]]


def current_columns(doc: Doc, columns: Columns, fills: Fills) -> Columns:
    held = {name: _held_column(doc, slot, columns[name]) for slot, name in fills.items()}
    return {**columns, **held}


def current_values(token: Token, stored: dict[str, str], fills: Fills) -> dict[str, str]:
    if not fills or token.is_space:
        return stored
    held = {name: _held(slot, own_tag(token, slot), stored[name]) for slot, name in fills.items()}
    return stored | held


def own_tag(token: Token, slot: str) -> str:
    if slot == "feats":
        return token.vocab.strings[token.morph.key] if token.has_morph() else ""
    return token.tag_ if slot == "xpos" else token.pos_


def add_features(vocab: Vocab, features: str) -> int:
    """A memory zone drops the string of new features if a word of its text was spelled so."""
    if (key := vocab.morphology.add(features)) not in vocab.strings:
        vocab.strings.add(vocab.morphology.normalize_features(features))
    return key


def matching_fills(doc: Doc, columns: Columns) -> Fills:
    """The columns that say just what an attribute says."""
    fills: Fills = {}
    for slot in TREEBANK_TAGSETS:
        for name in _candidates(slot, columns):
            tags = list(columns[name])
            if any(tags) and _held_column(doc, slot, tags) == tags:
                fills.setdefault(slot, name)
    return fills


def _candidates(slot: str, columns: Columns) -> list[str]:
    others = [name for name in columns if name not in TREEBANK_TAGSETS] if slot == "xpos" else []
    return [slot] * (slot in columns) + others


def _held_column(doc: Doc, slot: str, stored: Sequence[str]) -> list[str]:
    keys, spaces = doc.to_array([TREEBANK_TAGSETS[slot], IS_SPACE]).T.tolist()
    tags = {key: doc.vocab.strings[key] for key in set(keys)}
    return [
        old if space else tags[key] or _held(slot, "", old)
        for key, space, old in zip(keys, spaces, stored, strict=True)
    ]


def _held(slot: str, own: str, stored: str) -> str:
    # spaCy allows only the universal tags in `token.pos_`.
    return stored if not own and slot == "upos" and stored not in UNIVERSAL_TAGS else own
