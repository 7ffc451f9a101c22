"""`stack_words`: the words of fused forms such as "zum", from a table of the treebank's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import srsly
from spacy.attrs import ORTH
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Token
from spacy.training import validate_get_examples
from spacy.vocab import Vocab

from ..doc import Part, get_multiwords, get_parts, register_extensions, set_parts
from ..doc.keys import TREEBANK
from ..doc.words import MAIN, Parts, token_words
from ..errors import InputError
from ..languages import ANY
from ..migrations import FORMAT_VERSION, check_format
from ..tokenizer.contractions import recase
from .base import GetExamples

# A user who reads a form so often under one tag overrules what the table had for that tag.
_MIN_TO_OVERRULE = 3
# Starts the key of a word that leans on the one before it. No token has it.
_CLITIC = "\t"


class Reading(NamedTuple):
    """How a form was annotated. Here a word's `head` counts steps up the tree from its token."""

    upos: str
    deprel: str
    feats: str
    parts: tuple[Part, ...]  # none where it was one word

    @property
    def forms(self) -> tuple[str, ...]:
        return tuple(part.form for part in self.parts)


Table = dict[str, Counter[Reading]]


class FusedForms(Pipe):
    def __init__(self, vocab: Vocab, name: str = "stack_words", language: str | None = None):
        self.vocab, self.name, self.language = vocab, name, language
        self.tables: dict[str, Table] = {}
        register_extensions()

    def initialize(self, get_examples: GetExamples, *, nlp: Language | None = None) -> None:
        validate_get_examples(get_examples, "FusedForms.initialize")
        self.tables = _count(
            lambda: ((self._language_of(eg.predicted), eg.reference) for eg in get_examples())
        )

    def learn_more(self, docs: Sequence[Doc]) -> list[str]:
        """Gives the forms that are new."""
        table = self.tables.setdefault(self.language or ANY, {})
        found = _count(lambda: ((ANY, doc) for doc in docs), table).get(ANY, {})
        new = sorted(form for form in found.keys() - table.keys() if form[0] != _CLITIC)
        for form, counts in found.items():
            old = table.setdefault(form, Counter())
            if old:
                # The corpus may lack columns that the table has.
                counts = Counter({r: n for r, n in counts.items() if all(map(_is_full, r.parts))})
            tags = Counter(reading.upos for reading in counts.elements())
            for reading in [r for r in old if tags[r.upos] >= _MIN_TO_OVERRULE]:
                del old[reading]
            old.update(counts)
        return new

    def knows(self, form: str, size: int) -> bool:
        """Whether it has a reading of the form with so many words."""
        return bool(self._of_size(_key(form), size, self.tables.values()))

    def __call__(self, doc: Doc) -> Doc:
        table, given = self.tables.get(language := self._language_of(doc), {}), get_parts(doc)
        if language != ANY and ANY in self.tables:
            # What a user taught a pipeline that guesses the language.
            table = self.tables[ANY] | table
        if not (table or given):
            return doc
        orths = doc.to_array(ORTH).tolist()
        keys = {orth: _key(doc.vocab.strings[orth]) for orth in set(orths)}
        divided = {at for span in get_multiwords(doc) for at in range(span.start, span.end)}
        spelled = {}
        for i, key in enumerate(map(keys.__getitem__, orths)):
            if len(given.get(i, ())) > 1:
                # Words that came with the token stay, and only get their analysis.
                forms, size = [part.form for part in given[i]], len(given[i])
                own = self._of_size(key, size, [table])
                found = own or self._of_size(key, size, self.tables.values())
                reading = _choose(doc[i], found) if found else _with_clitics(doc[i], forms, table)
                spelled[i] = _spell(doc[i], reading, forms)
            elif key in table and doc[i].idx not in divided:
                token, reading = doc[i], _choose(doc[i], table[key])
                # Like the first word of "Al Gore", which the treebank needn't have had.
                is_name = token.pos_ == "PROPN" != reading.upos and not token.is_lower
                if reading.parts and not is_name:
                    spelled[i] = _spell(token, reading, recase(token.text, list(reading.forms)))
        set_parts(doc, spelled)
        return doc

    def _language_of(self, doc: Doc) -> str:
        return doc.user_data.get(TREEBANK, self.language) if self.language else ANY

    @staticmethod
    def _of_size(key: str, size: int, tables: Iterable[Table]) -> Counter[Reading]:
        readings = (pair for table in tables for pair in table.get(key, Counter()).items())
        return Counter({r: count for r, count in readings if len(r.parts) == size})

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        rows = [
            (language, form, count, *reading)
            for language, table in self.tables.items()
            for form, counts in table.items()
            for reading, count in counts.items()
        ]
        return srsly.msgpack_dumps({"format_version": FORMAT_VERSION, "rows": rows})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "FusedForms":
        self.tables = {}
        try:
            saved = srsly.msgpack_loads(bytes_data)
            check_format(f"'{self.name}'", saved["format_version"])
            for language, form, count, upos, deprel, feats, parts in saved["rows"]:
                reading = Reading(upos, deprel, feats, tuple(map(Part._make, parts)))
                self.tables.setdefault(language, {}).setdefault(form, Counter())[reading] = count
        except InputError:
            raise
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"The table of '{self.name}' is damaged: {error}") from None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "FusedForms":
        return self.from_bytes(Path(path).read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab,), self.__dict__

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)


def _key(form: str) -> str:
    return (form if form.isascii() else normalize("NFC", form).replace("’", "'")).lower()


def _is_full(part: Part) -> bool:
    return bool(part.lemma and part.upos and part.deprel)


def _count(
    read: Callable[[], Iterable[tuple[str, Doc]]], known: Iterable[str] = ()
) -> dict[str, Table]:
    """For each language, the readings of the forms that are ever fused in it, or `known`."""
    tables: defaultdict[str, Table] = defaultdict(dict)
    for language, doc in read():
        for key, reading in _readings(doc):
            tables[language].setdefault(key, Counter())[reading] += 1
    # A corpus without any doesn't say that "zum" is one word, but only that it marks none.
    for language, doc in read() if tables else ():
        fused = {i for i, parts in get_parts(doc).items() if len(parts) > 1}
        for token in doc if language in tables else ():
            key = _key(token.text)
            if (key in tables[language] or key in known) and token.i not in fused:
                tables[language].setdefault(key, Counter())[Reading(token.pos_, "", "", ())] += 1
    return dict(tables)


def _readings(doc: Doc) -> Iterator[tuple[str, Reading]]:
    for i, parts in get_parts(doc).items():
        if len(parts) > 1:
            yield _key(doc[i].text), _reading(doc[i], parts)
    for span in get_multiwords(doc):
        host, *others = doc.char_span(span.start, span.end, alignment_mode="expand") or [None]
        for word in (token_words(token)[0] for token in others if token.head == host):
            part = Part(_key(word.form), *word[1:6])
            yield _CLITIC + part.form, Reading(part.upos, part.deprel, part.feats, (part,))


def _ancestors(token: Token) -> list[int]:
    """How many tokens away it is itself, and its head, and that one's."""
    return [0, token.head.i - token.i, token.head.head.i - token.i]


def _reading(token: Token, parts: Parts) -> Reading:
    steps = {offset: step for step, offset in reversed(list(enumerate(_ancestors(token))))}
    general = (
        part._replace(
            form=_key(part.form),
            head=steps.get(part.head, 1),
            head_word=MAIN if part.head else part.head_word,
        )
        for part in parts
    )
    return Reading(token.pos_, token.dep_, str(token.morph), tuple(general))


def _choose(token: Token, counts: Counter[Reading]) -> Reading:
    """The tag decides among the words, and the relation and features among their analyses."""
    readings = [reading for reading in counts if reading.upos == token.pos_] or list(counts)
    votes: Counter[tuple[str, ...]] = Counter()
    for reading in readings:
        votes[reading.forms] += counts[reading]
    relation, features = token.dep_, str(token.morph)
    commonest = max(readings, key=lambda r: (votes[r.forms], r.deprel == relation, counts[r]))
    # A rare analysis may be a slip, so it may differ from the commonest in its features alone.
    alike = [r for r in readings if r.feats == features and _shape(r) == _shape(commonest)]
    return max(alike, key=counts.__getitem__, default=commonest)


def _with_clitics(token: Token, forms: Sequence[str], table: Table) -> Reading:
    """For a form that only the tokenizer knows, such as "realizar-se-á". Its host comes first."""
    parts = [Part(forms[0], token.lemma_, token.pos_, token.tag_, str(token.morph), token.dep_, 1)]
    for form in forms[1:]:
        known = table.get(_CLITIC + _key(form))
        part = known.most_common(1)[0][0].parts[0] if known else Part(form)
        parts.append(part._replace(head=0, head_word=0, is_main=False))
    return Reading(token.pos_, token.dep_, str(token.morph), tuple(parts))


def _shape(reading: Reading) -> list[Part]:
    return [part._replace(feats="") for part in reading.parts]


def _spell(token: Token, reading: Reading, forms: Sequence[str]) -> list[Part]:
    """The words have the kinds of annotation that the token has, and its values of features."""
    offsets, values = _ancestors(token), token.morph.to_dict()
    names = Counter(f.partition("=")[0] for part in reading.parts for f in part.feats.split("|"))
    main = next(part for part in reading.parts if part.is_main)
    if main.deprel != token.dep_ and all(part.head == 1 for part in reading.parts):
        # Where the parser takes "des" for a determiner, it speaks of "les".
        main = next((part for part in reading.parts if part.deprel == token.dep_), main)
    parts = []
    for part, form in zip(reading.parts, forms, strict=True):
        pairs = (feature.partition("=") for feature in part.feats.split("|") if feature)
        features = "|".join(
            f"{name}={values.get(name, value) if part is main or names[name] == 1 else value}"
            for name, _, value in pairs
        )
        parts.append(
            Part(
                form,
                token.lemma_ and (part.lemma or form.lower()),
                token.pos_ and (part.upos or "X"),
                token.tag_ and part.xpos,
                features if token.has_morph() else "",
                part.deprel,
                offsets[1 if part is main else part.head],
                MAIN if part is main else part.head_word,
                part is main,
            )
        )
    return parts
