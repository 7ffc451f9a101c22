"""Sentences that stand in for a pipeline's training text, which it doesn't hold.

The pipeline parses the user's sentences. What it never saw in training, such as @names, is pruned,
the phrases are joined into new and longer sentences, and many content words are swapped for those
that it was trained on. The result is nonsense, in the grammar and the words of the source genre.
"""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from spacy.language import Language

from ..corpus.sentence import Sentence, Word, ends_sentence
from ..evaluation.systems import predict

_MAX_SAMPLED_WORDS, _MAX_SAMPLED_SENTENCES = 5000, 3000
_CONTENT_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ")
_ODD_CLASSES = ("X", "SYM", "INTJ")
_LOOSE = ("discourse", "list", "parataxis", "root", "vocative", "appos")
_ADJUNCTS = ("acl", "advcl", "appos", "conj", "nmod", "obl")
# The chances that a word is swapped, that a phrase is, and that a phrase gains a dependent.
_NEW_WORD, _NEW_PHRASE, _NEW_DEPENDENT = 0.5, 0.25, 0.5
# The share of the sentences that are twins, if all of the user's have markers.
_TWINS = 0.7
_WORD_OR_NUMBER = re.compile(r"(?:[^\W\d_]|[-'’.\u0300-\u1aff])+|\W?\d[\w\W]*|[\x00-\x7f](?<!\w)[^\w\x80-\U0010ffff]*")
_MIN_WORDS, _MAX_WORDS, _MAX_DEPTH = 3, 45, 12


@dataclass(eq=False)
class _Phrase:
    word: Word
    left: list["_Phrase"] = field(default_factory=list)
    right: list["_Phrase"] = field(default_factory=list)
    size: int = 1


def make_sentences(
    nlp: Language, sentences: Sequence[Sentence], known: Collection[str], size: int, seed: int
) -> Iterator[Sentence]:
    """About `size` words, if there is anything to make them of. `known` is in lower case."""
    generator = random.Random(seed)
    words = sorted(filter(str.isalpha, known))
    words = generator.sample(words, min(len(words), _MAX_SAMPLED_WORDS, size // 5))
    grammar = _Grammar(generator, known)
    alone = predict(nlp, [Sentence([Word(form)]) for form in words], raw=False)
    grammar.add_words(sentence.words[0] for sentence in alone)
    sample = generator.sample(sentences, min(len(sentences), _MAX_SAMPLED_SENTENCES))
    for sentence in predict(nlp, sample, raw=False):
        grammar.add_sentence(sentence)
    while grammar.clauses and size > 0:
        is_twin = generator.random() < _TWINS * len(grammar.twins) / len(sample)
        yield (sentence := grammar.twin() if is_twin else grammar.sentence())
        size -= len(sentence.words)


def is_marker(form: str, known: Collection[str]) -> bool:
    """Whether it is neither a word nor a number, and new to the pipeline, like "@name"."""
    return form.lower() not in known and not _WORD_OR_NUMBER.fullmatch(form)


class _Grammar:
    def __init__(self, generator: random.Random, known: Collection[str]) -> None:
        self._random, self._known = generator, known
        self.clauses: list[_Phrase] = []
        self.twins: list[list[Word]] = []
        self._names: list[str] = []
        self._ends: list[str] = []
        self._words: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._phrases: dict[tuple[str, str, bool], list[_Phrase]] = defaultdict(list)
        self._dependents: dict[tuple[str, bool], list[_Phrase]] = defaultdict(list)

    def add_words(self, words: Iterable[Word]) -> None:
        for word in words:
            if word.upos in _CONTENT_CLASSES:
                self._words[word.upos, word.feats].append(word.form)
            if word.upos == "PROPN":
                self._names.append(word.form.capitalize())

    def add_sentence(self, sentence: Sentence) -> None:
        words = sentence.words
        if any(is_marker(word.form, self._known) for word in words):
            self._add_twin(words)
        children = defaultdict(list)
        for number, word in enumerate(words, 1):
            children[word.head].append(number)
        if None in children:
            # Without a parser, the sentence is a row of words.
            first, *others = map(_Phrase, words)
            self.clauses.append(_Phrase(first.word, [], others, len(words)))
            return

        def read(number: int, depth: int) -> _Phrase | None:
            phrase = _Phrase(words[number - 1])
            if depth > _MAX_DEPTH or not self._is_ordinary(phrase.word):
                return None
            for child in children[number]:
                part, is_left = read(child, depth + 1), child < number
                if part and part.word.deprel == "parataxis" and self._random.random() < 0.8:
                    self._add_clause(part)
                elif part:
                    (phrase.left if is_left else phrase.right).append(part)
                    phrase.size += part.size
                    self._phrases[part.word.deprel, part.word.upos, is_left].append(part)
                    if part.size > 2 and part.word.deprel.partition(":")[0] in _ADJUNCTS:
                        weight = 1 + 4 * any(_is_pause(p.word) for p in part.left + part.right)
                        self._dependents[phrase.word.upos, is_left] += [part] * weight
            return phrase

        for root in filter(None, (read(number, 0) for number in children[0])):
            self._add_clause(root)

    def sentence(self) -> Sentence:
        forms = self._spell(self._random.choice(self.clauses), _MAX_WORDS, is_top=True)
        forms[0] = forms[0][0].upper() + forms[0][1:]
        if self._ends and self._random.random() < 0.9:
            forms.append(self._random.choice(self._ends))
        return Sentence([Word(form) for form in forms])

    def twin(self) -> Sentence:
        forms = []
        for word in self._random.choice(self.twins):
            others = self._words.get((word.upos, word.feats))
            form = word.form
            if is_marker(form, self._known):
                form = self._random.choice(self._names)
            elif others and self._random.random() < _NEW_WORD / 2:
                form = self._random.choice(others)
                form = form.capitalize() if word.form[0].isupper() else form
            forms.append(form)
        return Sentence([Word(form) for form in forms])

    def _add_twin(self, words: list[Word]) -> None:
        kept = [
            word
            for word in words
            if (word.upos != "X" and not is_marker(word.form, self._known))
            or (word.upos == "PROPN" and word.deprel not in _LOOSE and self._names)
        ]
        while kept and kept[0].upos == "PUNCT":
            del kept[0]
        if len(kept) > 1:
            self.twins.append(kept)

    def _add_clause(self, clause: _Phrase) -> None:
        clause.left = _without_leading_marks(clause.left)
        if clause.size >= _MIN_WORDS:
            self.clauses.append(clause)

    def _is_ordinary(self, word: Word) -> bool:
        if ends_sentence(word.form):
            self._ends += [word.form] * (len(word.form) == 1)
            return False
        is_content = word.upos in _CONTENT_CLASSES and word.form.isalpha()
        is_known = word.form.lower() in self._known or word.upos == "NUM"
        return word.upos not in _ODD_CLASSES and (is_known or is_content)

    def _spell(self, phrase: _Phrase, room: int, is_top: bool = False) -> list[str]:
        """`room` is how many words may be added to its own."""
        chance, sides = self._random.random, []
        for is_left, parts in (True, phrase.left), (False, phrase.right):
            parts = [
                self._random.choice(self._phrases.get((p.word.deprel, p.word.upos, is_left), [p]))
                if room > phrase.size and p.size > 1 and chance() < _NEW_PHRASE
                else p
                for p in parts
            ]
            others = self._dependents.get((phrase.word.upos, is_left))
            share = _NEW_DEPENDENT * (1 if is_top else 0.4) * (0.6 if is_left else 1.4)
            if others and room > phrase.size > 1 and (is_top or not is_left) and chance() < share:
                parts.insert(0 if is_left else len(parts), self._random.choice(others))
            sides.append([form for part in parts for form in self._spell(part, room // 3)])
        return [*sides[0], self._form(phrase.word), *sides[1]]

    def _form(self, word: Word) -> str:
        others = self._words.get((word.upos, word.feats))
        is_unknown = word.form.lower() not in self._known
        form = word.form if word.upos == "PROPN" or len(word.form) == 1 else word.form.lower()
        if others and (is_unknown or self._random.random() < _NEW_WORD):
            form = self._random.choice(others)
        return form.capitalize() if word.upos == "PROPN" else form


def _is_pause(word: Word) -> bool:
    return word.upos == "PUNCT" and word.form != "-"


def _without_leading_marks(parts: list[_Phrase]) -> list[_Phrase]:
    while parts and parts[0].word.upos == "PUNCT" and parts[0].word.form not in '"(':
        parts = parts[1:]
    return parts
