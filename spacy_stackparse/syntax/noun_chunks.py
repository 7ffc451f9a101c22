"""Base noun phrases from Universal Dependencies labels. spaCy's iterators expect other schemes."""

from collections.abc import Collection, Iterator
from functools import cache, wraps
from itertools import takewhile

from spacy.errors import Errors
from spacy.lang.en.syntax_iterators import noun_chunks as spacys_chunks
from spacy.symbols import ADP, CCONJ, NOUN, NUM, PRON, PROPN, PUNCT, SCONJ
from spacy.tokens import Doc, DocBin, Span, Token
from spacy.vocab import Vocab

from .clearnlp.lexicon import HYPHENS
from .detection import is_clearnlp, labels_in
from .ud_rules import is_mostly_universal

Chunks = Iterator[tuple[int, int, int]]

_FLAG, _CLEARNLP_FLAG = "stackparse_chunks", "stackparse_clearnlp_chunks"
_NOMINALS = (NOUN, PROPN, PRON)
_NEVER_FIRST = (ADP, CCONJ, SCONJ, PUNCT)
_LEFT_MODIFIERS = {"det", "amod", "compound", "nummod", "nmod", "flat", "name", "goeswith"}
_NAME_PARTS = {"flat", "name", "goeswith", "compound"}
_NEVER_A_PHRASE = {"fixed", "mwe", "case", "mark", "det", "reparandum"}
_OUTSIDE_A_MODIFIER = {"case", "cc", "mark", "punct", "dep"}
_OTHER_SCHEMES = {"pobj", "prep", "adpobj", "nk"}


def uses_ud_labels(labels: Collection[str]) -> bool:
    return not _OTHER_SCHEMES.intersection(labels) and "nsubj" in labels


def noun_chunks(doclike: Doc | Span) -> Chunks:
    """Each nominal with the modifiers before it and the rest of its name, never nested."""
    doc = doclike.doc
    if not doc.has_annotation("DEP"):
        raise ValueError(Errors.E029)
    if is_clearnlp(doc):
        yield from clearnlp_chunks(doclike)
        return
    label = doc.vocab.strings.add("NP")
    phrases = [(*_extent(word), word) for word in doclike if _heads_a_phrase(word)]
    chunks: list[tuple[int, int, Token]] = []
    for start, end, word in sorted(phrases, key=lambda phrase: (phrase[0], -phrase[1])):
        covered = chunks[-1][1] if chunks else 0
        if word.i < covered:
            continue
        if start < covered or start == covered > 0 and _is_one_name(chunks[-1][2], word, start):
            start = chunks.pop()[0]
        chunks.append((start, end, word))
    for start, end, _ in chunks:
        yield _trimmed(doc, start, end), end, label


def clearnlp_chunks(doclike: Doc | Span) -> Chunks:
    """spaCy's English chunks, which start at a phrase's left edge whatever stands there."""
    for start, end, label in spacys_chunks(doclike):
        yield _trimmed(doclike.doc, start, end), end, label


def offer_chunks(doc: Doc) -> None:
    """A file doesn't say who made its trees, so a Doc from one goes by its labels."""
    if (labels := labels_in(doc) - {""}) and is_mostly_universal(labels):
        doc.noun_chunks_iterator = noun_chunks


@cache
def keep_chunks_in_docbins() -> None:
    """A `DocBin` holds no iterator, so our Docs would get the chunks of the vocab that reads them.

    spaCy has no hook for that, and labels can't tell our French trees from its own. So a Doc of
    ours is flagged when it is added, and only a flagged one gets our iterator when it is read.
    """
    add, get_docs = DocBin.add, DocBin.get_docs

    @wraps(add)
    def add_flagged(self: DocBin, doc: Doc) -> None:
        add(self, doc)
        if doc.noun_chunks_iterator is noun_chunks:
            self.flags[-1][_CLEARNLP_FLAG if is_clearnlp(doc) else _FLAG] = True
        elif doc.noun_chunks_iterator is clearnlp_chunks:
            self.flags[-1][_CLEARNLP_FLAG] = True

    @wraps(get_docs)
    def get_flagged(self: DocBin, vocab: Vocab) -> Iterator[Doc]:
        for doc, flags in zip(get_docs(self, vocab), self.flags, strict=False):
            if flags.get(_FLAG):
                doc.noun_chunks_iterator = noun_chunks
            elif flags.get(_CLEARNLP_FLAG):
                doc.noun_chunks_iterator = clearnlp_chunks
            yield doc

    DocBin.add, DocBin.get_docs = add_flagged, get_flagged


def _trimmed(doc: Doc, start: int, end: int) -> int:
    """The start without conjunctions and punctuation, but for the opener of a pair in the chunk."""
    brackets = [token for token in doc[start:end] if token.is_bracket]
    if brackets and brackets[0].is_right_punct and start and doc[start - 1].text in "([":
        return start - 1
    for token in doc[start : end - 1]:
        if token.is_left_punct and any(other.is_right_punct for other in doc[token.i + 1 : end]):
            return token.i
        if token.pos not in (CCONJ, SCONJ, PUNCT) and not token.is_space:
            return token.i
        if _joins(doc, token.i + 1) and token.pos != PUNCT:
            return token.i  # "if-then rules"
    return end - 1


def _relation(token: Token) -> str:
    return token.dep_.partition(":")[0]


def _heads_a_phrase(word: Token) -> bool:
    if word.pos not in _NOMINALS and word.text != "%" and not (word.is_currency and word.n_rights):
        return False
    relation = _relation(word)
    if relation == "expl":
        return word.lower_ == "it"
    # The "oil" of "oil-rich" is a part of another word.
    is_prefix = word.i < word.head.i < _word_end(word.doc, word.i + 1)
    return relation not in _NEVER_A_PHRASE and not is_prefix


def _is_one_name(first: Token, second: Token, start: int) -> bool:
    """A parser may attach both "President" and "Lee" to the verb, in the same role."""
    is_name = first.pos != PRON and second.pos == second.doc[start].pos == PROPN
    return is_name and first.head == second.head and first.dep == second.dep


def _extent(word: Token) -> tuple[int, int]:
    doc = word.doc
    start = _word_start(doc, _first(word))
    return _with_quotes(doc, start, _last(word) + 1)


def _first(word: Token) -> int:
    start, has_article = word.i, False
    # A predicate also heads its clause's subject and copula: stop where those begin.
    for child in reversed(list(word.lefts)):
        relation = _relation(child)
        if relation in _LEFT_MODIFIERS and not _has_preposition(child):
            if child.pos not in _NEVER_FIRST or _joins(word.doc, child.i + 1):
                start = _modifier_start(child)
            has_article = has_article or relation == "det"
        elif relation not in ("punct", "dep", "advmod") or has_article and child.text == ",":
            break
    if _is_unit(word):
        start = min(start, _modifier_start(word.head))
    return start


def _modifier_start(word: Token) -> int:
    """Without what would open the chunk with a function word: the "at least" of "at least 5"."""
    while inner := [child for child in word.lefts if _can_open(child)]:
        word = inner[0]
    return word.i


def _can_open(word: Token) -> bool:
    if word.is_space or word.pos in _NEVER_FIRST or _relation(word) in _OUTSIDE_A_MODIFIER:
        return False
    if word.lower_ in ("up", "bis"):
        return False  # Prepositions, which "up to 5" and "bis zu 5" make adverbs.
    return not any(_relation(child) == "case" for child in word.lefts)


def _has_preposition(word: Token) -> bool:
    if _relation(word) != "nmod" or word.dep_ == "nmod:desc":
        return False
    start = _word_start(word.doc, word.i)
    return any(_relation(child) == "case" and child.i < start for child in word.lefts)


def _is_unit(word: Token) -> bool:
    """UD heads "7 a.m." and "7 May" by the number."""
    number = word.head
    is_next = number.i == word.i - 1 and (number.pos == NUM or number.text[0].isdigit())
    return is_next and word.pos != PRON and _relation(word) in ("nmod", "compound", "flat", "appos")


def _last(word: Token) -> int:
    """The end of the name that starts at a word, which may be a title."""
    last, parts = _word_end(word.doc, word.i + 1) - 1, [word]
    for part in parts:
        for child in _own_rights(part):
            if _continues_name(child, last):
                parts.append(child)
                last = max(last, _word_end(word.doc, child.i + 1) - 1)
    return last


def _own_rights(word: Token) -> Iterator[Token]:
    """In "E. coli and S. aureus", what follows a conjunct is a part of that conjunct's name."""
    yield from takewhile(lambda child: not _starts_a_name(child), word.rights)
    if _starts_a_name(word):
        later = (sibling for sibling in word.head.rights if sibling.i > word.i)
        yield from takewhile(lambda sibling: _relation(sibling) == "flat", later)


def _starts_a_name(word: Token) -> bool:
    return word.dep_ == "conj" and word.doc[word.i - 1].text != "&"


def _continues_name(word: Token, last: int) -> bool:
    relation = _relation(word)
    if relation in _NAME_PARTS:
        return word.dep_ != "compound:prt"
    if relation == "conj" and word.pos == PROPN and word.doc[last + 1 : last + 2].text == "&":
        return word.head.pos == PROPN
    if relation == "nummod" and word.head.is_currency:
        return True
    if relation != "appos" or word.pos != PROPN or _first(word) != last + 1:
        return False
    # As in spaCy's pipelines, "my friend Ann" has two chunks, and "mein Freund Jan" one.
    title = word.head
    has_article = any(c.dep_ in ("det", "nmod:poss") for c in (*title.lefts, *word.lefts))
    return word.doc.lang_ != "en" or not has_article


def _joins(doc: Doc, i: int) -> bool:
    """Whether token `i` is a hyphen inside a word."""
    if not 0 < i < len(doc) - 1 or doc[i].text not in HYPHENS:
        return False
    before, after = doc[i - 1], doc[i + 1]
    is_apart = before.whitespace_ or doc[i].whitespace_ or before.is_space or after.is_space
    return not (is_apart or before.is_punct or after.is_punct or after.is_sent_start)


def _word_start(doc: Doc, start: int) -> int:
    while _joins(doc, start - 1):
        start -= 2
    return start


def _word_end(doc: Doc, end: int) -> int:
    while _joins(doc, end):
        end += 2
    return end


def _with_quotes(doc: Doc, start: int, end: int) -> tuple[int, int]:
    """Take in the other half of a pair of quotes, if it is next to the chunk."""
    quotes = [token for token in doc[start:end] if token.is_quote and token.pos == PUNCT]
    if len(quotes) % 2:
        opens = not quotes[0].whitespace_
        if opens and end < len(doc) and doc[end].is_quote:
            return start, end + 1
        if not opens and start and doc[start - 1].is_quote:
            return start - 1, end
    return start, end
