"""UD's words of the tokens that aren't simply one word as written, such as "zum" for "zu dem"."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Token

from .keys import WORDS
from .tables import Piece, Table, doc_table, token_table, tokens_of
from .whitespace import is_blank

MAIN = -1


class Part(NamedTuple):
    """A word of a token. A token's only word takes its lemma and tags from the token.

    The main word has the token's own head and relation, and is the head of its dependents.
    """

    form: str
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    deprel: str = ""
    head: int = 0  # how many tokens away
    head_word: int = MAIN  # which word of that token
    is_main: bool = True


class TokenWord(NamedTuple):
    """An item of `token._.words`. It depends on `head._.words[head_word]`, a root on itself."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    deprel: str
    head: Token
    head_word: int


Parts = Sequence[Part]
# Empty, or the token's lemma and UPOS as they were, and then its parts.
Row = Sequence[tuple]


def set_parts(doc: Doc, parts: Mapping[int, Parts]) -> None:
    """Replace the words of these tokens. A token that is one word gets its form as `norm_`."""
    if not parts:
        return
    old = doc_table(doc, WORDS, _rebuild) if doc.user_data else None
    rows: list[Row] = list(old["rows"]) if old else [()] * len(doc)
    for i, own in parts.items():
        rows[i] = [(doc[i].lemma_, doc[i].pos_), *map(tuple, own)] if own else ()
        if len(own) == 1 and own[0].form != doc[i].text:
            doc[i].norm_ = own[0].form.lower()
    doc.user_data[WORDS] = {"tokens": tokens_of(doc), "rows": rows}


def get_parts(doc: Doc) -> dict[int, Parts]:
    table = doc_table(doc, WORDS, _rebuild) if doc.user_data else None
    rows = table["rows"] if table else ()
    return {i: [Part(*part) for part in row[1:]] for i, row in enumerate(rows) if row}


def respelled_forms(doc: Doc) -> dict[int, str]:
    """The word of each token that is spelled otherwise, such as "da" for "dá" in "dámelo".

    A fused form whose words have no analysis yet counts as its first.
    """
    found = get_parts(doc).items()
    return {i: own[0].form for i, own in found if own[0].form != doc[i].text and not own[0].lemma}


def word_tokens(doc: Doc) -> list[Token]:
    """The token of each word."""
    parts = get_parts(doc)
    return [t for t in doc if not is_blank(t.text) for _ in parts.get(t.i, [t])]


def token_words(token: Token) -> list[TokenWord]:
    parts = _parts_of(token)
    main = _main_of(parts)
    # The heads are as stored unless the tree or the tokens have changed since.
    is_current = parts[main].head == token.head.i - token.i
    words = []
    for part in parts:
        relation = token.dep_ if part.is_main or not token.dep_ else part.deprel or "dep"
        at, word = token.i + part.head, part.head_word
        is_inner = not (part.is_main or part.head)
        if not (is_inner or is_current and 0 <= at < len(token.doc)):
            at, word = token.head.i, MAIN
        head = token.doc[at]
        others = _parts_of(head)
        word = word if 0 <= word < len(others) else _main_of(others)
        tags = token.lemma_, token.pos_, token.tag_, str(token.morph)
        lemma, upos, xpos, feats = part[1:5] if len(parts) > 1 else tags
        words.append(TokenWord(part.form, lemma, upos, xpos, feats, relation, head, word))
    return words


def _parts_of(token: Token) -> Parts:
    """A lemma or UPOS that was corrected on the token is its main word's."""
    table = token_table(token, WORDS, _rebuild)
    if not (row := table["rows"][token.i] if table else ()):
        return [Part(token.text)]
    (lemma, upos), parts = row[0], [Part(*part) for part in row[1:]]
    main = parts[at := _main_of(parts)]
    parts[at] = main._replace(
        lemma=main.lemma if lemma == token.lemma_ else token.lemma_,
        upos=main.upos if upos == token.pos_ else token.pos_,
    )
    return parts


def _main_of(parts: Parts) -> int:
    return next(i for i, part in enumerate(parts) if part.is_main)


def _rebuild(doc: Doc, pieces: list[Piece]) -> Table:
    """A token that was merged or split is one word, as it is written."""
    kept: list[Row] = [()] * len(doc)
    for table, _, rows in pieces:
        for i, old in rows.items():
            if len(old) == 1 and table["tokens"].item(old[0], 1) == doc[i].orth:
                kept[i] = table["rows"][old[0]]
    return {"rows": kept}
