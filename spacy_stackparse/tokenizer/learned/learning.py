"""Training a `Cutter` on the tokens of one language, or of many."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from statistics import median_low

import numpy as np

from ...languages import ANY
from ..contractions import Contractions, Texts, readings_of
from .abbreviations import listed_abbreviations, period_labels
from .characters import INSIDE, TOKEN, WORD, Array, folded, plain_characters
from .clitics import clitic_labels, verb_and_clitics
from .cutter import Conventions, Cutter, priors
from .lexicon import LONGEST_WORD, Lexicon
from .linear import Linear, salt_of
from .network import Lesson, Reading, train_network
from .passages import Passage, passages_of
from .pieces import Transformer

# A kind of gap is left to the classifiers if it has the unusual label more often than this.
_LEAST_SHARE = 1 / 5000
# With fewer gaps of a kind, a language cuts them only if most others often do.
_ENOUGH_GAPS = 500
# Often enough, too, for the network to be worth its time.
_HARD_SHARE = 0.03
_FOLDS = 8
# A rule is followed if it is right in that share of the treebank's cuts.
_AGREEMENT = 0.7
# A form that the treebank splits so often needs no rule.
_COMMON = 5
# A language has no mark for the end of a sentence if this share of them have none.
_UNMARKED_SHARE = 0.8


def learn_cutter(
    treebanks: Mapping[str, Texts],
    lang: str,
    transformer: Transformer | None,
    epochs: int,
    word_lists: Mapping[str, Sequence[str]],
) -> Cutter:
    """A single treebank is given as `ANY`, and `lang` is then its language."""
    passages = {code: list(passages_of(texts)) for code, texts in treebanks.items()}
    languages = _conventions(treebanks, passages, lang)
    folds = _folds(list(passages.values()))
    lexicon = Lexicon(folds.keys, np.ones_like(folds.values))
    cutter = Cutter(languages, lexicon, Linear(np.zeros(0)), transformer=transformer)
    for code, words in word_lists.items():
        forms = folded(plain_characters("|".join(words))[0]).split("|")
        cutter.word_lists[code] = Lexicon.of(forms, [1] * len(forms))
    # New text has words that the lexicon lacks, so each fold is shown only those of the others.
    others = [Lexicon(folds.keys, (folds.values != 1 << i).astype(np.uint8)) for i in range(_FOLDS)]
    rows, lessons, sentence_lessons = [], defaultdict(list), defaultdict(list)
    for code, own in passages.items():
        for fold, passage in _in_folds(own):
            chars = passage.chars
            if not len(gaps := languages[code].open_gaps(chars)):
                continue
            features = cutter.features(chars, gaps, code, others[fold])
            labels = passage.labels[gaps]
            salts = np.full(len(gaps), salt_of(code), np.uint32)
            rows.append((features.sparse, salts, priors(chars, gaps), labels))
            if epochs and languages[code].uses_network:
                reading = cutter.reading(chars, gaps, code, features.dense)
                halved = reading.pieces._replace(states=reading.pieces.states.astype(np.float16))
                reading = reading._replace(pieces=halved)
                lessons[code].append(Lesson(reading, gaps, labels))
                if languages[code].finds_sentences and transformer:
                    sentence_lessons[code].append(_sentence_lesson(passage, reading))
    cutter.linear = Linear.learn(*_columns(rows))
    if lessons:
        cutter.network = train_network(list(lessons.values()), epochs)
    if sentence_lessons:
        cutter.sentence_network = train_network(list(sentence_lessons.values()), epochs)
    return cutter


def _sentence_lesson(passage: Passage, reading: Reading) -> Lesson:
    starts = np.flatnonzero(passage.labels == TOKEN)
    opens = passage.opens[starts[1:]].astype(np.int8)
    return Lesson(reading.of_tokens(passage.chars, starts), np.arange(1, len(starts)), opens)


def _columns(rows: list[tuple[Array, ...]]) -> list[Array]:
    return [np.concatenate(column) for column in zip(*rows, strict=True)] or [np.zeros(0)] * 4


def _in_folds(passages: Sequence[Passage]) -> Iterator[tuple[int, Passage]]:
    """A fold has a stretch of each half, as Chinese can come twice, in its two scripts."""
    starts = np.cumsum([0, *(len(passage.chars) for passage in passages)])
    return zip((2 * _FOLDS * starts[:-1] // starts[-1] % _FOLDS).tolist(), passages, strict=True)


def _folds(languages: Sequence[Sequence[Passage]]) -> Lexicon:
    """Each word's value has a bit for each fold that it is in."""
    bits: defaultdict[str, int] = defaultdict(int)
    for passages in languages:
        for fold, passage in _in_folds(passages):
            for word in passage.words:
                if len(word) <= LONGEST_WORD:
                    bits[folded(word)] |= 1 << fold
    return Lexicon.of(list(bits), list(bits.values()))


def _conventions(
    treebanks: Mapping[str, Texts], passages: Mapping[str, list[Passage]], lang: str
) -> dict[str, Conventions]:
    counts = {code: _count_kinds(own) for code, own in passages.items()}
    languages = {
        code: _own_conventions(lang if code == ANY else code, texts, passages[code])
        for code, texts in treebanks.items()
    }
    if ANY not in languages:
        listed = {form for own in languages.values() for form in own.abbreviations}
        languages[ANY] = Conventions(abbreviations=sorted(listed))
    for code, own in languages.items():
        own.open_kinds = _open_kinds(code, counts)
        seen, unusual = counts.get(code, (Counter(), Counter()))
        own.uses_network = code not in counts or unusual.total() > _HARD_SHARE * seen.total()
    return languages


def _own_conventions(language: str, texts: Texts, passages: Sequence[Passage]) -> Conventions:
    own, readings = Conventions(abbreviations=listed_abbreviations(language)), readings_of(texts)
    agreed = _agreement(partial(period_labels, language, own.abbreviation_set), passages, INSIDE)
    if sum(agreed) >= _AGREEMENT * len(agreed):
        own.periods = language
    agreed = _agreement(partial(clitic_labels, language), passages, WORD, TOKEN)
    if sum(agreed) > _AGREEMENT * len(agreed):
        own.clitics = language
    own.contractions = Contractions.learn(readings)
    for form in list(own.contractions.sure):
        if readings[form].total() < _COMMON and verb_and_clitics(own.clitics, form):
            del own.contractions.sure[form]
    ends = [last.form for text in texts for last, token in pairwise(text) if token.opens_sentence]
    is_unmarked = [unicodedata.category(form[-1])[0] != "P" for form in ends]
    own.finds_sentences = sum(is_unmarked) > _UNMARKED_SHARE * len(ends)
    return own


def _agreement(
    rule: Callable[[str], Iterable[tuple[int, int]]], passages: Sequence[Passage], *labels: int
) -> list[bool]:
    """Whether it is right where it gives one of these labels. A repeated case counts once."""
    cases = {
        (passage.chars.text[gap - 3 : gap + 1], bool(passage.labels[gap] == label))
        for passage in passages
        for gap, label in rule(passage.chars.text)
        if label in labels
    }
    return [is_right for _, is_right in cases]


Counts = tuple[Counter[int], Counter[int]]


def _count_kinds(passages: Collection[Passage]) -> Counts:
    """How often each kind of gap is seen, and how often it is a cut letter or a joined space."""
    seen: Counter[int] = Counter()
    unusual: Counter[int] = Counter()
    for passage in passages:
        chars = passage.chars
        counted = chars.is_gap & (chars.kinds != 0)
        is_unusual = passage.labels != np.where(chars.spaced, TOKEN, INSIDE)
        seen.update(chars.kinds[counted].tolist())
        unusual.update(chars.kinds[counted & is_unusual].tolist())
    return seen, unusual


def _open_kinds(language: str, counts: Mapping[str, Counts]) -> list[int]:
    kinds = []
    for kind in sorted({kind for _, unusual in counts.values() for kind in unusual}):
        enough = min(_ENOUGH_GAPS, max(seen[kind] for seen, _ in counts.values()))
        shares = {
            code: unusual[kind] / seen[kind]
            for code, (seen, unusual) in counts.items()
            if seen[kind] >= enough or unusual[kind] > max(2, seen[kind] / 10)
        }
        is_usual = kind > 0 and median_low(shares.values()) > _HARD_SHARE
        if shares[language] > _LEAST_SHARE if language in shares else is_usual:
            kinds.append(kind)
    return kinds
