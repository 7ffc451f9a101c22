"""Augmenters that give edited text the faults of web text. Gold annotation stays aligned.

`level` is the share of examples that an augmenter changes, and `rate` the share of their words.
"""

import random
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from spacy import registry
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, LEMMA, POS, SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.training import Example

from ...doc import DISTRIBUTIONS, TAGS, TAGS_ONLY, get_columns, set_columns
from ...errors import InputError
from ...pipeline.distributions import forget
from .readers import make_example

Augmenter = Callable[[Language, Example], Iterator[Example]]
# Gives a word's new form, or None to drop the word.
Respell = Callable[[Token], str | None]

_SPELLED_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"}
)
_PUNCTUATION_VARIANTS = (
    ('"', "“", "”", "''"),
    ("'", "‘", "’", "`"),
    ("--", "–", "—", "-"),
    ("...", "…", "..", "...."),
    ("!", "!!", "!!!"),
    ("?", "??", "???"),
)
_EMOTICON = re.compile(r"[:;=]-?[()DPp]+|\^_*\^|<3")
EMOJI = "😀😂😊😍😭🙂👍🎉🔥🙏❤✨"
_WEB_KINDS = {
    "emoji": tuple(EMOJI),
    "mention": ("@",),
    "hashtag": ("#",),
    "link": ("www.", "http://", "https://www."),
}
_LINK_SHARE = 0.2


@registry.augmenters("stackparse.lower_case.v1")
def lower_case(level: float) -> Augmenter:
    """All in lower case."""
    return partial(_augment, level, lambda token: token.text.lower())


@registry.augmenters("stackparse.upper_case.v1")
def upper_case(level: float) -> Augmenter:
    """All in capitals."""
    return partial(_augment, level, lambda token: token.text.upper())


@registry.augmenters("stackparse.title_case.v1")
def title_case(level: float) -> Augmenter:
    """A capital on every word."""
    return partial(_augment, level, _capitalise)


@registry.augmenters("stackparse.no_diacritics.v1")
def no_diacritics(level: float, spell_out: bool = False) -> Augmenter:
    """`für` becomes `fur`, or with `spell_out` `fuer`."""
    if spell_out:
        return partial(_augment, level, lambda token: token.text.translate(_SPELLED_OUT))
    return partial(_augment, level, _drop_diacritics)


@registry.augmenters("stackparse.typos.v1")
def typos(level: float, rate: float = 0.1) -> Augmenter:
    """Letters dropped, swapped or doubled."""
    return partial(_augment, level, partial(_some_words, rate, _mistype))


@registry.augmenters("stackparse.stretched_letters.v1")
def stretched_letters(level: float, rate: float = 0.05) -> Augmenter:
    """A letter repeated, as in `sooo`."""
    return partial(_augment, level, partial(_some_words, rate, _stretch))


@registry.augmenters("stackparse.no_final_punctuation.v1")
def no_final_punctuation(level: float, rate: float = 0.5) -> Augmenter:
    """`rate` is the share of sentences that lose their final mark."""
    return partial(_augment, level, partial(_drop_final_punctuation, rate))


@registry.augmenters("stackparse.varied_punctuation.v1")
def varied_punctuation(level: float) -> Augmenter:
    """Other quotes, dashes and ellipses, and repeated question and exclamation marks."""
    return partial(_augment, level, _vary_punctuation)


@registry.augmenters("stackparse.web_tokens.v1")
def web_tokens(
    level: float, rate: float = 0.1, tags: dict[str, dict[str, str]] | None = None
) -> Augmenter:
    """Emoticons become emoji, and some names become @names and hashtags.

    `tags` is for tagsets that tag these apart: for each tagset, the tag of each kind.
    """
    kinds = {kind for by_kind in (tags or {}).values() for kind in by_kind}
    if unknown := kinds - _WEB_KINDS.keys():
        raise InputError(f"web_tokens makes no {min(unknown)}. It makes: {', '.join(_WEB_KINDS)}.")
    augment = partial(_augment, level, partial(_web_token, rate, "link" in kinds))
    return partial(_retag, augment, tags) if tags else augment


def _retag(
    augment: Augmenter, tags: dict[str, dict[str, str]], nlp: Language, example: Example
) -> Iterator[Example]:
    for new in augment(nlp, example):
        doc = new.reference
        changed = [t for t, old in zip(doc, example.reference, strict=True) if t.orth != old.orth]
        for tagset in tags.keys() & get_columns(doc, TAGS).keys() if changed else ():
            column = list(get_columns(doc, TAGS)[tagset])
            for token in changed:
                kind = next(k for k, starts in _WEB_KINDS.items() if token.text.startswith(starts))
                if kind in tags[tagset]:
                    column[token.i] = tags[tagset][kind]
                    forget(doc, tagset, token.i)
            set_columns(doc, TAGS, {tagset: column})
        yield new


def _augment(level: float, respell: Respell, nlp: Language, example: Example) -> Iterator[Example]:
    if random.random() >= level:
        yield example
        return
    old = example.reference
    forms = [token.text if token.is_space else respell(token) for token in old]
    if forms == [token.text for token in old]:
        yield example
        return
    kept = [i for i, form in enumerate(forms) if form]
    new = make_example(_rebuild(old, forms, kept), example.x.has_annotation("SENT_START"))
    # Jack-knifed tags, which the parser takes as input.
    if len(example.predicted) == len(old):
        _copy_tags(example.predicted, new.predicted, kept)
    yield new


def _rebuild(old: Doc, forms: Sequence[str | None], kept: list[int]) -> Doc:
    spaces = [bool(old[i].whitespace_) or (i + 1 < len(old) and not forms[i + 1]) for i in kept]
    spaces[-1] = bool(old[-1].whitespace_)
    new = Doc(old.vocab, words=[forms[i] or "" for i in kept], spaces=spaces)
    attributes = [HEAD, LEMMA, POS, TAG, DEP, ENT_IOB, ENT_TYPE]
    values = old.to_array(attributes)[kept]
    new_index = np.searchsorted(kept, np.arange(len(old) + 1))
    heads = new_index[kept + values[:, 0].astype(np.int64)]
    values[:, 0] = (heads - np.arange(len(kept))).astype(np.uint64)
    # No edit leads from a misspelt word to its lemma in a way that could generalise.
    values[[new[j].lower != old[i].lower for j, i in enumerate(kept)], 1] = 0
    new.from_array(attributes, values)
    new.from_array([SENT_START], old.to_array(SENT_START)[kept])
    for token, i in zip(new, kept, strict=True):
        if old[i].has_morph():
            token.set_morph(old[i].morph)
    _copy_tags(old, new, kept)
    if TAGS_ONLY in old.user_data:
        new.user_data[TAGS_ONLY] = old.user_data[TAGS_ONLY]
    new.cats = dict(old.cats)
    for key, spans in old.spans.items():
        moved = (Span(new, new_index[s.start], new_index[s.end], s.label) for s in spans)
        new.spans[key] = [span for span in moved if len(span)]
    return new


def _copy_tags(old: Doc, new: Doc, kept: list[int]) -> None:
    if columns := get_columns(old, TAGS):
        set_columns(new, TAGS, {name: [tags[i] for i in kept] for name, tags in columns.items()})
    # Only a sentence's last word is ever dropped, so the offsets of the heads still hold.
    if columns := get_columns(old, DISTRIBUTIONS):
        rows = {name: np.asarray(values)[kept] for name, values in columns.items()}
        set_columns(new, DISTRIBUTIONS, rows)


def _capitalise(token: Token) -> str:
    attached = token.i > 0 and not token.nbor(-1).whitespace_ and token.nbor(-1).is_alpha
    return token.text if attached else token.text[0].upper() + token.text[1:]


def _drop_diacritics(token: Token) -> str:
    # Only from Latin letters: in other scripts the marks can be the vowels.
    return "".join(
        unicodedata.normalize("NFD", char)[0]
        if unicodedata.name(char, "").startswith("LATIN")
        else char
        for char in token.text
    )


def _some_words(rate: float, change: Callable[[str], str], token: Token) -> str:
    # Letters without case are mostly syllables or whole words, where a slip is another word.
    spelled = token.is_alpha and len(token) > 3 and token.text.lower() != token.text.upper()
    return change(token.text) if spelled and random.random() < rate else token.text


def _mistype(word: str) -> str:
    i = random.randrange(1, len(word) - 1)
    before, first, second, after = word[:i], word[i], word[i + 1], word[i + 2 :]
    return before + random.choice([second, second + first, first + first + second]) + after


def _stretch(word: str) -> str:
    i = random.choice([len(word) - 1, random.randrange(1, len(word))])
    return word[:i] + word[i] * random.randint(2, 4) + word[i:]


def _drop_final_punctuation(rate: float, token: Token) -> str | None:
    droppable = (
        token.text in (".", "!", "?", "。")
        and token.is_sent_end
        and not token.is_sent_start
        and not (token.n_lefts or token.n_rights or token.ent_type)
    )
    return None if droppable and random.random() < rate else token.text


def _vary_punctuation(token: Token) -> str:
    for variants in _PUNCTUATION_VARIANTS:
        # A hyphen inside a word is no dash.
        if token.text in variants and (token.text != "-" or token.whitespace_):
            return random.choice(variants)
    return token.text


def _web_token(rate: float, links: bool, token: Token) -> str:
    if _EMOTICON.fullmatch(token.text):
        return random.choice(EMOJI) * random.choice([1, 1, 2, 3])
    alone = token.dep_.partition(":")[0] not in ("flat", "compound") and not token.n_rights
    if token.pos_ == "PROPN" and token.is_alpha and alone and random.random() < rate:
        if links and random.random() < _LINK_SHARE:
            path = random.choice(["", "", "/", "/index.html", f"/{random.randrange(10**6):x}"])
            domain = random.choice(["com", "org", "net", token.lang_])
            return f"{random.choice(_WEB_KINDS['link'])}{token.lower_}.{domain}{path}"
        name = random.choice([token.text, token.lower_])
        return random.choice(["@", "@", "#"]) + name + random.choice(["", "", "_", "88", "2015"])
    return token.text
