"""Sentences that stand in for a pipeline's training text, which it doesn't hold.

They are made of the user's sentences, as the pipeline parses them, and of the words that it was
trained on. Some join the user's phrases into longer sentences, as in edited text. The others are
twins: a sentence without the markers of its genre, such as @names. From those the network learns
that the user's conventions go with the markers.
"""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile

from spacy.language import Language

from ...corpus.sentence import Sentence, Word, ends_sentence
from ...evaluation.systems import predict

_MAX_SAMPLED_WORDS, _MAX_SAMPLED_SENTENCES = 5000, 3000
# An @name or a hashtag, a link or a code, and an emoji.
_MARKER = re.compile(r"^[@#]\w|^[^\W\d_].*[\d_/@]|[\u2600-\u27bf\U0001f000-\U0001faff]")
_CONTENT_CLASSES = ("ADJ", "NOUN", "PROPN", "VERB")
_ODD_CLASSES = ("INTJ", "SYM", "X")
_ADJUNCTS = ("acl", "advcl", "appos", "conj", "nmod", "obl")
_LOOSE = ("appos", "discourse", "list", "parataxis", "root", "vocative")
# The share of twins, if all the user's sentences have markers.
_TWINS = 0.7
# The chances that a word is swapped for one of its kind, in a twin and in a new sentence.
_SWAP_IN_TWIN, _SWAP_WORD = 0.25, 0.5
# Those that a phrase is swapped, that a clause is cut off, and that a sentence gets a final mark.
_SWAP_PHRASE, _CUT_CLAUSE, _FINAL_MARK = 0.25, 0.8, 0.9
# That a phrase gains an adjunct: by whether it is the whole sentence, and on its left or not.
_ADD_ADJUNCT = {(True, True): 0.3, (True, False): 0.7, (False, True): 0.0, (False, False): 0.28}
# Treebanks differ most in their commas, so an adjunct with one is picked more often.
_WEIGHT_WITH_MARK = 5
_MIN_WORDS, _ROOM, _MAX_DEPTH = 3, 45, 12


def make_sentences(
    nlp: Language, sentences: Sequence[Sentence], known: Collection[str], size: int, seed: int
) -> Iterator[Sentence]:
    """About `size` words, if there is anything to make them of. `known` is in lower case."""
    generator = random.Random(seed)
    forms = sorted(filter(str.isalpha, known))
    forms = generator.sample(forms, min(len(forms), _MAX_SAMPLED_WORDS, size // 5))
    alone = predict(nlp, [Sentence([Word(form)]) for form in forms], raw=False)
    vocabulary = _Vocabulary(generator, known, (sentence.words[0] for sentence in alone))
    sample = generator.sample(sentences, min(len(sentences), _MAX_SAMPLED_SENTENCES))
    parsed = list(predict(nlp, sample, raw=False))
    grammar = _Grammar(generator, vocabulary, parsed)
    marked = [sentence for sentence in parsed if has_markers(sentence, known)]
    twins = [words for sentence in marked if len(words := _unmarked(sentence, known)) > 1]
    while grammar.clauses and size > 0:
        if generator.random() < _TWINS * len(twins) / len(parsed):
            forms = [vocabulary.swap(word, _SWAP_IN_TWIN) for word in generator.choice(twins)]
        else:
            forms = grammar.sentence()
        yield Sentence([Word(form) for form in forms])
        size -= len(forms)


def has_markers(sentence: Sentence, known: Collection[str]) -> bool:
    return any(_is_marker(word, known) for word in sentence.words)


def _is_marker(word: Word, known: Collection[str]) -> bool:
    return word.form.lower() not in known and bool(_MARKER.search(word.form))


def _unmarked(sentence: Sentence, known: Collection[str]) -> list[Word]:
    """A marker that stands for a name in the sentence stays, to be swapped for one."""
    words = [
        word
        for word in sentence.words
        if (word.upos != "X" and not _is_marker(word, known))
        or (word.upos == "PROPN" and word.deprel not in _LOOSE)
    ]
    return list(dropwhile(lambda word: word.upos == "PUNCT", words))


class _Vocabulary:
    def __init__(
        self, generator: random.Random, known: Collection[str], words: Iterable[Word]
    ) -> None:
        self.known, self._random = known, generator
        self._by_tags: dict[tuple[str, str], list[str]] = defaultdict(list)
        for word in words:
            if word.upos in _CONTENT_CLASSES:
                self._by_tags[word.upos, word.feats].append(word.form)

    def swap(self, word: Word, chance: float) -> str:
        """Its form, or by that chance another with its tags. A marker is always swapped."""
        others = self._by_tags.get((word.upos, word.feats))
        if not others or not (_is_marker(word, self.known) or self._random.random() < chance):
            return word.form
        form = self._random.choice(others)
        return form.capitalize() if word.form[0].isupper() or word.upos == "PROPN" else form


@dataclass(eq=False)
class _Phrase:
    word: Word
    left: list["_Phrase"] = field(default_factory=list)
    right: list["_Phrase"] = field(default_factory=list)
    size: int = 1


class _Grammar:
    def __init__(
        self, generator: random.Random, vocabulary: _Vocabulary, parsed: Iterable[Sentence]
    ) -> None:
        self._random, self._vocabulary = generator, vocabulary
        self.clauses: list[_Phrase] = []
        self._final_marks: list[str] = []
        # By relation, word class and side, and the adjuncts by their head's class and their side.
        self._phrases: dict[tuple[str, str, bool], list[_Phrase]] = defaultdict(list)
        self._adjuncts: dict[tuple[str, bool], list[_Phrase]] = defaultdict(list)
        for sentence in parsed:
            self._add(sentence.words)

    def sentence(self) -> list[str]:
        forms = self._spell(self._random.choice(self.clauses), _ROOM, is_top=True)
        forms[0] = forms[0][0].upper() + forms[0][1:]
        if self._final_marks and self._random.random() < _FINAL_MARK:
            forms.append(self._random.choice(self._final_marks))
        return forms

    def _add(self, words: list[Word]) -> None:
        children = defaultdict(list)
        for number, word in enumerate(words, 1):
            children[word.head].append(number)
            if len(word.form) == 1 and ends_sentence(word.form):
                self._final_marks.append(word.form)

        def read(number: int, depth: int) -> _Phrase | None:
            phrase = _Phrase(words[number - 1])
            if depth > _MAX_DEPTH or not self._is_ordinary(phrase.word):
                return None
            for child in children[number]:
                if part := read(child, depth + 1):
                    self._attach(part, phrase, is_left=child < number)
            return phrase

        for root in filter(None, (read(number, 0) for number in children[0])):
            self._add_clause(root)
        # Without a parser, a sentence is a row of words.
        if row := list(filter(None, (read(number, 0) for number in children[None]))):
            self._add_clause(_Phrase(row[0].word, [], row[1:], len(row)))

    def _attach(self, part: _Phrase, head: _Phrase, is_left: bool) -> None:
        word = part.word
        if word.deprel == "parataxis" and self._random.random() < _CUT_CLAUSE:
            self._add_clause(part)
            return
        (head.left if is_left else head.right).append(part)
        head.size += part.size
        self._phrases[word.deprel, word.upos, is_left].append(part)
        if part.size >= _MIN_WORDS and word.deprel.partition(":")[0] in _ADJUNCTS:
            has_mark = any(_is_pause(each.word) for each in part.left + part.right)
            self._adjuncts[head.word.upos, is_left] += [part] * (
                _WEIGHT_WITH_MARK if has_mark else 1
            )

    def _add_clause(self, clause: _Phrase) -> None:
        clause.left = list(dropwhile(lambda part: _is_stray(part.word), clause.left))
        if clause.size >= _MIN_WORDS:
            self.clauses.append(clause)

    def _is_ordinary(self, word: Word) -> bool:
        is_content = word.upos in _CONTENT_CLASSES and word.form.isalpha()
        is_known = word.form.lower() in self._vocabulary.known or word.upos == "NUM"
        is_odd = word.upos in _ODD_CLASSES or ends_sentence(word.form)
        return not is_odd and (is_known or is_content)

    def _spell(self, phrase: _Phrase, room: int, is_top: bool = False) -> list[str]:
        """A phrase that is as long as `room` stays as it is."""
        sides = []
        for is_left, parts in (True, phrase.left), (False, phrase.right):
            if room > phrase.size > 1:
                parts = [self._swap(part, is_left) for part in parts]
                adjuncts = self._adjuncts.get((phrase.word.upos, is_left))
                if adjuncts and self._random.random() < _ADD_ADJUNCT[is_top, is_left]:
                    parts.insert(0 if is_left else len(parts), self._random.choice(adjuncts))
            sides.append([form for part in parts for form in self._spell(part, room // 3)])
        word = phrase.word
        is_known = word.form.lower() in self._vocabulary.known
        form = self._vocabulary.swap(word, _SWAP_WORD if is_known else 1.0)
        is_shouted = len(form) > 1 and form.isupper()
        is_cased = word.upos in ("NOUN", "PROPN") or len(form) == 1
        return [*sides[0], form if is_cased and not is_shouted else form.lower(), *sides[1]]

    def _swap(self, part: _Phrase, is_left: bool) -> _Phrase:
        if part.size == 1 or self._random.random() >= _SWAP_PHRASE:
            return part
        return self._random.choice(self._phrases[part.word.deprel, part.word.upos, is_left])


def _is_pause(word: Word) -> bool:
    return word.upos == "PUNCT" and word.form != "-"


def _is_stray(word: Word) -> bool:
    return word.upos == "PUNCT" and word.form not in '"('
