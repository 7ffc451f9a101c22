"""Training a `Cutter` on the tokens of one language, or of many."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import median_low

import numpy as np
from spacy.util import get_lang_class

from ...languages import ANY
from ..contractions import Contractions, Texts, readings_of
from ..usage import usage_of
from .characters import INSIDE, TOKEN, Array, folded
from .cutter import Conventions, Cutter, priors
from .features import ABBREVIATION
from .lexicon import LONGEST_WORD, Lexicon
from .linear import Linear, salt_of
from .network import Lesson, train_network
from .passages import Passage, passages_of
from .pieces import Transformer

# A kind of gap is left to the classifiers if it has the unusual label more often than this.
_LEAST_SHARE = 1 / 5000
# With fewer gaps of a kind, a language cuts them only if most others often do.
_ENOUGH_GAPS = 500
# Often enough, too, for the network to be worth its time.
_HARD_SHARE = 0.03
_FOLDS = 8


def learn_cutter(
    treebanks: Mapping[str, Texts], lang: str, transformer: Transformer | None, epochs: int
) -> Cutter:
    """A single treebank is given as `ANY`, and `lang` is then its language."""
    passages = {code: list(passages_of(texts)) for code, texts in treebanks.items()}
    languages = _conventions(treebanks, passages, lang)
    folds = _folds(list(passages.values()))
    lexicon = Lexicon(folds.keys, np.ones_like(folds.values))
    cutter = Cutter(languages, lexicon, Linear(np.zeros(0)), transformer=transformer)
    # New text has words that the lexicon lacks, so each fold is shown only those of the others.
    others = [Lexicon(folds.keys, (folds.values != 1 << i).astype(np.uint8)) for i in range(_FOLDS)]
    rows, lessons = [], defaultdict(list)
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
                lessons[code].append(Lesson(reading._replace(pieces=halved), gaps, labels))
    cutter.linear = Linear.learn(*_columns(rows))
    if lessons:
        cutter.network = train_network(list(lessons.values()), epochs)
    return cutter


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
        code: Conventions(
            contractions=Contractions.learn(readings_of(texts)),
            abbreviations=_abbreviations(lang if code == ANY else code),
        )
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


def _abbreviations(language: str) -> list[str]:
    """Those that spaCy and this package list."""
    try:
        listed = get_lang_class(language).Defaults.tokenizer_exceptions
    except ImportError:
        return []
    whole = {form for form, tokens in listed.items() if len(tokens) == 1}
    return sorted(filter(ABBREVIATION.fullmatch, whole | usage_of(language).abbreviations))
