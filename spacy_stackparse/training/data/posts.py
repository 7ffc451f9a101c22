"""`stackparse.social_posts.v1`: an augmenter that dresses a treebank's sentences as posts.

Treebanks have almost no retweet marks, opening @names or closing hashtags, so a parser makes them
roots and subjects. Their tags and relations here follow the guidelines of Liu et al. (2018).
"""

import random
import string
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from spacy import registry
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.training import Example

from ...doc import DISTRIBUTIONS, TAGS, get_columns
from .augmenters import EMOJI, Augmenter
from .readers import make_example

_RUN_ON, _RETWEET, _ADDRESS, _EMOJI, _HASHTAGS, _LINK = 0.3, 0.2, 0.25, 0.2, 0.25, 0.3


@dataclass(eq=False)
class _Word:
    form: str
    pos: str
    dep: str
    head: "_Word | None" = field(default=None, repr=False)
    space: bool = True
    source: Token | None = None
    # The treebank may end a sentence where a post goes on, so the splitter isn't taught there.
    start: int = 0


@registry.augmenters("stackparse.social_posts.v1")
def social_posts(level: float) -> Augmenter:
    """For treebanks with Universal Dependencies' tags and relations."""
    return partial(_augment, level)


def _augment(level: float, nlp: Language, example: Example) -> Iterator[Example]:
    old = example.reference
    if random.random() >= level or not _is_plain_treebank(example):
        yield example
        return
    stems = [token.text for token in old if token.is_alpha and len(token) > 2] or ["news"]
    posts: list[list[_Word]] = []
    for sentence in map(_words, old.sents):
        if posts and random.random() < _RUN_ON:
            root = _root(sentence)
            root.head, root.dep = _root(posts[-1]), "parataxis"
            posts[-1] += sentence
        else:
            posts.append(sentence)
    words = [word for post in posts for word in _dress(post, stems)]
    yield make_example(_to_doc(old, words), example.x.has_annotation("SENT_START"))


def _is_plain_treebank(example: Example) -> bool:
    """Whole trees, and no other annotation that would have to move with the words."""
    doc = example.reference
    others = doc.has_annotation("ENT_IOB") or doc.spans or doc.cats
    others = others or DISTRIBUTIONS in doc.user_data
    own_tags = get_columns(doc, TAGS) or get_columns(example.predicted, TAGS)
    return (
        len(doc) > 0
        and doc.has_annotation("DEP", require_complete=True)
        and not (others or own_tags)
    )


def _words(sentence: Span) -> list[_Word]:
    words = [_Word(t.text, t.pos_, t.dep_, None, bool(t.whitespace_), t, -1) for t in sentence]
    for word, token in zip(words, sentence, strict=True):
        word.head = None if token.head == token else words[token.head.i - sentence.start]
    words[0].start, words[-1].space = 0, True
    return words


def _root(words: list[_Word]) -> _Word:
    return next(word for word in words if word.head is None)


def _dress(post: list[_Word], stems: list[str]) -> list[_Word]:
    root, before, after = _root(post), [], []
    if random.random() < _RETWEET:
        mark = _Word("RT", "X", "discourse", root)
        name = _Word(_name(stems), "X", "discourse", mark, space=False)
        before += [mark, name, _Word(":", "PUNCT", "punct", mark)]
    if random.random() < _ADDRESS:
        before += [_Word(_name(stems), "PROPN", "vocative", root) for _ in _a_few()]
    if random.random() < _EMOJI:
        after.append(_Word(random.choice(EMOJI) * len(_a_few()), "SYM", "discourse", root))
    ends = []
    if random.random() < _HASHTAGS:
        ends.append([_Word("#" + _coin(stems), "X", "discourse", root) for _ in _a_few()])
    if random.random() < _LINK:
        # Treebanks disagree on a link's tag, so it is left to the one in training.
        ends.append([_Word(_link(), "", "list", root)])
    random.shuffle(ends)
    words = before + post + after + [word for end in ends for word in end]
    words[0].start = 1
    return words


def _a_few() -> range:
    return range(random.choice([1, 1, 1, 2, 3]))


def _coin(stems: list[str]) -> str:
    case = random.choice([str.lower, str.capitalize, str.capitalize, str.upper])
    return "".join(case(random.choice(stems)) for _ in _a_few())


def _name(stems: list[str]) -> str:
    return "@" + _coin(stems) + random.choice(["", "", "_", str(random.randrange(3000))])


def _link() -> str:
    path = "".join(random.choices(string.ascii_letters + string.digits, k=8))
    # Corpora of posts are often anonymised.
    placeholder = random.choice(["HTTPURL", "URL", f"URL{random.randrange(3000)}"])
    return random.choice([f"https://t.co/{path}", f"http://bit.ly/{path}", placeholder])


def _to_doc(old: Doc, words: list[_Word]) -> Doc:
    index = {word: i for i, word in enumerate(words)}
    doc = Doc(
        old.vocab,
        words=[word.form for word in words],
        spaces=[word.space for word in words],
        pos=[word.pos for word in words],
        heads=[index[word.head or word] for word in words],
        deps=[word.dep for word in words],
    )
    for token, word in zip(doc, words, strict=True):
        if word.source is not None:
            token.tag, token.lemma = word.source.tag, word.source.lemma
            if word.source.has_morph():
                token.set_morph(word.source.morph)
    return doc.from_array([SENT_START], np.array([word.start for word in words]).astype(np.uint64))
