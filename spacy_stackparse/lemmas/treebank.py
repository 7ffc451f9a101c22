"""What a lemmatizer remembers of its treebank: the lemmas of its words, and its habits."""

import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property

import srsly
from spacy.tokens import Doc

from .dictionary import Dictionary
from .habits import Habits, learn_habits
from .word import TaggedWord, difference, key, spell

# Where the dictionary is right this often, a rare word that contradicts it is a slip.
_RELIABLE, _RARE = 0.8, 2
_MIN_TYPOS = 100


@dataclass
class Treebank:
    # By word class and form: the lemmas, commonest first, as `_pack` writes them.
    lemmas: dict[str, dict[str, str]] = field(default_factory=dict)
    # By "class form" and fine tag, where that tag has another lemma than most of the class.
    by_fine_tag: dict[str, dict[str, str]] = field(default_factory=dict)
    habits: dict[str, Habits] = field(default_factory=dict)
    corrects_typos: bool = False  # whether a misspelled word has the right word's lemma
    tags: list[str] = field(default_factory=list)  # that a user's lexicon may name

    @classmethod
    def from_bytes(cls, data: bytes) -> "Treebank":
        saved = srsly.json_loads(lzma.decompress(data))
        habits = {name: Habits(**fields) for name, fields in saved["habits"].items()}
        return cls(**saved | {"habits": habits})

    def to_bytes(self) -> bytes:
        return lzma.compress(srsly.json_dumps(asdict(self)).encode(), preset=4)

    def extended(
        self, counts: Mapping[tuple[TaggedWord, str], int], dictionary: Dictionary
    ) -> tuple["Treebank", list[str]]:
        """With a user's lemmas, and those of them that are new. None is taken for a slip.

        A word keeps its other lemmas only if the user's commonest is among them.
        """
        added = learn_treebank(counts, Dictionary(None))
        lemmas = {word_class: dict(table) for word_class, table in self.lemmas.items()}
        by_fine_tag, gained = dict(self.by_fine_tag), set()
        for word_class, table in added.lemmas.items():
            known = lemmas.setdefault(word_class, {})
            for form, packed in table.items():
                old, new = (
                    _unpack(form, known[form]) if form in known else [],
                    _unpack(form, packed),
                )
                if new[0].lower() not in map(str.lower, old):
                    old = []
                    by_fine_tag.pop(f"{word_class} {form}", None)
                    gained.add(new[0])
                known[form] = _pack(form, list(dict.fromkeys(new + old)))
        habits = learn_habits(counts, dictionary) | self.habits
        merged = replace(self, lemmas=lemmas, by_fine_tag=by_fine_tag | added.by_fine_tag)
        return replace(merged, habits=habits), sorted(gained)

    def habits_of(self, word: TaggedWord) -> Habits:
        return self.habits.get(word.word_class) or self.habits.get("") or Habits()

    def lemmas_of(self, word: TaggedWord) -> list[str]:
        """The likeliest first. A word without a class gets those of every class."""
        form = key(word.form)
        tables = [self.lemmas.get(word.word_class, {})] if word.word_class else self.lemmas.values()
        found = [lemma for table in tables if form in table for lemma in _unpack(form, table[form])]
        if special := self.by_fine_tag.get(f"{word.word_class} {form}", {}).get(word.fine_tag):
            return [special, *(lemma for lemma in found if lemma.lower() != found[0].lower())]
        return found

    def has_lemma(self, lemma: str, word_class: str) -> bool:
        return lemma in self._known_lemmas.get(word_class, ())

    @cached_property
    def _known_lemmas(self) -> dict[str, set[str]]:
        known = {
            word_class: {_unpack(form, packed)[0].lower() for form, packed in table.items()}
            for word_class, table in self.lemmas.items()
        }
        return known | {"": set().union(*known.values())}


def count_lemmas(docs: Iterable[Doc]) -> tuple[Counter[tuple[TaggedWord, str]], set[str]]:
    """How often each word has each lemma, and the tags."""
    raw = Counter(
        (token.text, token.pos_, token.tag_, doc.vocab.strings[token.morph.key], token.lemma_)
        for doc in docs
        for token in doc
        if token.lemma and not token.is_space
    )
    counts: Counter[tuple[TaggedWord, str]] = Counter()
    for (form, pos, tag, features, lemma), count in raw.items():
        counts[TaggedWord.of(form, pos, tag, features), spell(lemma)] += count
    return counts, {tag for _, _, tag, _, _ in raw if tag}


def learn_treebank(
    counts: Mapping[tuple[TaggedWord, str], int], dictionary: Dictionary
) -> Treebank:
    """From how often each word has each lemma."""
    # The lemma of a misspelled word says nothing of the word that is spelled so.
    spelled_right = [pair for pair in counts if "Typo=Yes" not in pair[0].fine_tag]
    treebank = Treebank(habits=learn_habits(spelled_right, dictionary))
    typos = [(word, lemma) for word, lemma in counts if "Typo=Yes" in word.fine_tag]
    corrected = sum(not key(word.form).startswith(key(lemma)) for word, lemma in typos)
    treebank.corrects_typos = corrected >= _MIN_TYPOS and 2 * corrected > len(typos)
    tallies: dict[TaggedWord, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for (word, lemma), count in sorted(counts.items()):
        by_tag = tallies[TaggedWord(key(word.form), word.word_class)]
        if "Typo=Yes" not in word.fine_tag or _is_misspelling(word, lemma, dictionary):
            for fine_tag in {"", word.fine_tag}:
                by_tag[fine_tag][lemma] += count
        else:
            by_tag[""][lemma] += 0  # Last in rank: only the network's choice can make it the lemma.
    for word, by_tag in sorted(tallies.items()):
        tally = by_tag.pop("")
        if not tally.total() or _is_slip(word, tally, treebank.habits_of(word), dictionary):
            continue
        ranked = [lemma for lemma, _ in tally.most_common()]
        treebank.lemmas.setdefault(word.word_class, {})[word.form] = _pack(word.form, ranked)
        for fine_tag, found in by_tag.items():
            lemma, count = found.most_common(1)[0]
            if lemma.lower() != ranked[0].lower() and count > 1 + 2 * found[ranked[0]]:
                special = treebank.by_fine_tag.setdefault(f"{word.word_class} {word.form}", {})
                special[fine_tag] = lemma
    return treebank


def _is_misspelling(word: TaggedWord, lemma: str, dictionary: Dictionary) -> bool:
    """Unlike a real word in the wrong place, or the first piece of one that was split."""
    is_piece = lemma.lower().startswith(key(word.form)) and len(lemma) > len(word.form) + 1
    return not is_piece and dictionary.entry(key(word.form), word.word_class, False) is None


def _is_slip(word: TaggedWord, tally: Counter[str], habits: Habits, dictionary: Dictionary) -> bool:
    lemma, is_rare = tally.most_common(1)[0][0].lower(), tally.total() <= _RARE
    if habits.right.get("", 0) < _RELIABLE:
        return False
    if correction := dictionary.correction(word.form, word.word_class):
        if is_rare and correction in tally:
            return True
        # A treebank whose lemmas were looked up may share the dictionary's mistake.
        is_doubtful = is_rare or correction in tally or lemma == dictionary.exactly(word.form)
        return is_doubtful and lemma not in (correction, word.form)
    entry = dictionary.entry(word.form, word.word_class, habits.capitalised)
    if not is_rare or entry is None or entry == lemma:
        return False
    if tally.total() == 1 and word.form not in (entry, lemma):
        if (
            dictionary.has_lemma(entry, habits.capitalised)
            and habits.trust(word, entry) > _RELIABLE
        ):
            return True
    return not dictionary.has_lemma(lemma, habits.capitalised)


def _pack(form: str, lemmas: list[str]) -> str:
    """Each as the number of letters to cut, ^ for a capital, a space and the letters to add."""
    edits = []
    for lemma in lemmas:
        capital = lemma != lemma.lower() and lemma == lemma.lower().capitalize()
        cut, added = difference(form, lemma.lower() if capital else lemma)
        edits.append(f"{len(cut)}{'^' * capital} {added}")
    return "\0".join(edits)


def _unpack(form: str, packed: str) -> list[str]:
    lemmas = []
    for edit in packed.split("\0"):
        cut, _, added = edit.partition(" ")
        lemma = form[: len(form) - int(cut.rstrip("^"))] + added
        lemmas.append(lemma.capitalize() if cut.endswith("^") else lemma)
    return lemmas
