"""A few candidates for each word, ranked by weighted evidence."""

import re
from collections import Counter
from functools import cached_property
from math import log
from typing import NamedTuple

from ..ml.spelling import is_link
from .affixes import Affixes
from .casing import ACRONYM_CLASSES, UsualCase, is_shouted, networks_case, sure_case
from .plausibility import Plausibility
from .sources import Sources
from .treebank import OFTEN
from .word import LONGEST_WORD, NAME, TaggedWord, lower

# Each kind of evidence, and its weights without a network and with one. The first are where each
# language's fit starts. A treebank saves those in this order, so a new kind goes at the end.
WEIGHTS = {
    "end for the tag": (0.5, 0),
    "end for the class": (0.3, 0),
    "start": (0.5, 0),
    "usual ending": (0.3, 0),
    "seen with the tag": (3, 2),
    "seen with the class": (3, 2),
    "seen": (1, 0),
    "another word's lemma": (1.5, 0.7),
    "form": (0, 0),
    "entry": (2, 0.6),
    "form and entry": (0, 0),
    "entry of NOUN": (0, 0),
    "entry of VERB": (0, 0),
    "entry of ADJ": (0, -0.7),
    "entry of PROPN": (0, 0),
    "listed as a lemma": (1, 2),
    "listed as a form": (0, 1.4),
    "listed with the form": (0.5, 0.4),
    "trust in the form": (0, 0.35),
    "trust in the entry": (0, 0.1),
    "trust in the entry's end": (0, 0.3),
    "trust in the compound": (0, 1),
    "typo": (0, 2),
    "entry spells out": (0, -1.5),
    "plural name": (0, 2),
    "odd ending": (0, -2.5),
    "guess": (0, 1.2),
    "guess among the seen": (0, 3.5),
    "guess without tags": (0, 1.2),
    "guess adds marks": (0, 6),
}
_NETWORK_WEIGHTS = {kind: weights[1] for kind, weights in WEIGHTS.items()}
USUAL_WEIGHTS = [weights[0] for weights in WEIGHTS.values()]
_FLOOR = 1e-3
_RARELY, _SURE = 0.1, 0.97
_NO_VOWEL = re.compile("[bcdfghjklmnpqrstvxz]+")

Evidence = dict[str, float]


class Guess(NamedTuple):
    """What a network proposes, in lower case."""

    letters: str | None  # None if none of its best edit trees fits the word
    casing: int


class Ranker:
    """A lemma depends only on the word and the guess. Without one, the affixes make their own."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._weights = dict(zip(WEIGHTS, sources.treebank.weights or USUAL_WEIGHTS, strict=False))
        self._endings = Counter((word_class, lemma[-2:]) for word_class, lemma in sources.lemmas)
        sizes = Counter(word_class for word_class, _ in sources.lemmas)
        # The sizes of the classes in which most lemmas end alike, as infinitives do.
        self._uniform = {c: sizes[c] for (c, _), n in self._endings.items() if 2 * n > sizes[c]}
        dotless = sum("ı" in lemma for _, lemma in sources.lemmas)
        self._has_dotless_i = dotless > _RARELY * len(sources.lemmas)

    def settled(self, word: TaggedWord) -> str | None:
        """The lemma, if the form and the tags leave no doubt, so that no network need guess."""
        if self._stays(word) or (self._is_bare_name(word) and not is_shouted(word.form)):
            return word.form
        letters = self._sure_letters(word) if word.word_class else None
        return letters and sure_case(word, _with_double_s(word.form, letters), self._sources)

    def _sure_letters(self, word: TaggedWord) -> str | None:
        sources, (_, word_class, tag), form = self._sources, word, lower(word.form)
        in_class = sources.seen(word)[1]
        usual = max(in_class, key=in_class.__getitem__, default=form)
        if (count := in_class.get(usual, 0)) < _SURE * sum(in_class.values()):
            return None
        if count >= OFTEN:
            # A dash or an ellipsis is another mark than a hyphen or a period, and no form of it.
            return form if usual in ("-", ".") and form in ("—", "…") else usual
        is_bare = sources.trust("form", word_class, tag) > 1 - _RARELY and not _is_fused(word)
        uses = sources.uses(usual, word_class)
        # The dictionary is slow, and needless if the treebank has the lemma for other forms too.
        if (uses and is_bare) if usual == form else uses > count > 1:
            return usual
        entry = sources.entry(form, word_class)
        if entry is None or self._ends_oddly(entry, word_class):
            return None
        if count:
            return usual if usual == entry else None
        is_trusted = is_bare if entry == form else sources.trust("entry", word_class, tag) > _SURE
        return entry if is_trusted else None

    def lemma(self, word: TaggedWord, guess: Guess | None = None) -> str:
        if self._stays(word):
            return word.form
        if self._has_dotless_i and "I" in word.form and word.word_class != NAME:
            word = self._in_turkish_lower_case(word)
        if not guess and self._plausibility.is_mistagged_verb(word):
            word = TaggedWord(word.form, "VERB")
        weights = _NETWORK_WEIGHTS if guess else self._weights
        scores = {
            lemma: sum([weights.get(kind, 0) * value for kind, value in evidence.items()])
            for lemma, evidence in self.candidates(word, guess).items()
        }
        letters = _with_double_s(word.form, max(scores, key=scores.__getitem__))
        if guess:
            return networks_case(word, letters, guess.casing, self._sources)
        return self._usual_case.of(word, letters)

    def candidates(self, word: TaggedWord, guess: Guess | None = None) -> dict[str, Evidence]:
        """In lower case. Most words have only one, which needs no evidence."""
        sources, form, word_class = self._sources, lower(word.form), word.word_class
        if self._is_bare_name(word):
            return {form: {}}
        _, in_class, anywhere = seen = sources.seen(word)
        is_familiar = sum(in_class.values()) >= OFTEN
        if is_familiar and len(in_class) == 1:
            return {lemma: {} for lemma in in_class}
        offers, best = sources.offers(word), guess.letters if guess else None
        if best and form[-2:-1] == "'" and "'" in best:
            best = None  # No edit of its ending gives the lemma of a contraction such as "hab's".
        is_confirmed = best in (offers["entry"], offers["compound"]) and word_class != NAME
        is_confirmed |= _is_fused(word) and (word_class, best) in sources.lemmas
        if best and is_confirmed and in_class.keys() <= {best}:
            return {best: {}}
        offered = in_class if is_familiar else [form, *anywhere, *offers.values(), best]
        found: dict[str, Evidence] = {lemma: {} for lemma in offered if lemma}
        if not guess:
            kinds = "end for the tag", "end for the class", "start"
            for lemma, shares in self._affixes.shares(word, found, not is_familiar).items():
                found[lemma] = {k: log(n + _FLOOR) for k, n in zip(kinds, shares, strict=True)}
            if not is_familiar:
                found = {lemma: found[lemma] for lemma in self._plausibility.choose(word, found)}
        for lemma in found if len(found) > 1 else ():
            found[lemma] |= self._evidence(word, lemma, seen, offers)
        if best and best in found and len(found) > 1:
            # Marks that the word lacks are the treebank's own, as between the parts of a compound.
            adds_marks = any(not char.isalpha() and char not in form for char in best)
            is_inflected = sources.trust("form", word_class, word.fine_tag) < _RARELY
            found[best] |= {
                "guess": 1,
                "guess among the seen": is_familiar and not (best == form and is_inflected),
                "guess without tags": not word_class,
                "guess adds marks": adds_marks and not in_class,
            }
        return found

    def _evidence(
        self,
        word: TaggedWord,
        lemma: str,
        seen: list[dict[str, int]],
        offers: dict[str, str | None],
    ) -> Evidence:
        """What the treebank and the dictionary say for a candidate."""
        sources, (_, word_class, tag) = self._sources, word
        form, entry, own_entry = lower(word.form), offers["entry"], sources.entry(lemma, word_class)
        shares = [counts.get(lemma, 0) / (sum(counts.values()) + 0.5) for counts in seen]

        def trust(source: str, context: str = "") -> float:
            share = sources.trust(source, word_class, context)
            return log((share + 0.01) / (1.01 - share))

        evidence: Evidence = {
            "usual ending": log(1 + self._endings[word_class, lemma[-2:]]),
            "odd ending": self._ends_oddly(lemma, word_class),
            "seen with the tag": shares[0],
            "seen with the class": shares[1],
            "seen": shares[2],
            "another word's lemma": (word_class, lemma) in sources.lemmas,
            "entry": lemma == entry,
            f"entry of {word_class}": lemma == entry,
            "listed as a lemma": own_entry == lemma,
            "listed as a form": own_entry not in (None, lemma),
            "listed with the form": own_entry is not None and own_entry == entry,
            "trust in the compound": lemma == offers["compound"] and trust("compound"),
            "typo": lemma == offers["typo"],
        }
        if lemma == form:
            evidence["form"], evidence["form and entry"] = 1, lemma == entry
            evidence["trust in the form"] = trust("form", tag)
            if word_class == NAME and "Number=Plur" in tag and word.form.istitle():
                # The dictionary has true plurals, such as "Americans", with their capital.
                evidence["plural name"] = not sources.dictionary.exactly(word.form)
        elif lemma == entry:
            evidence["trust in the entry"] = trust("entry", tag)
            evidence["trust in the entry's end"] = trust("entry", f">{lemma[-1]}")
            evidence["entry spells out"] = lemma.startswith(form) or form[0].isdigit()
        return evidence

    def _in_turkish_lower_case(self, word: TaggedWord) -> TaggedWord:
        """A few capitals that spell no word, such as "IMF", are left as they are."""
        form = lower(word.form.replace("I", "ı"))
        is_word = word.form.istitle() or is_shouted(word.form) or self._sources.entry(form, "")
        return word._replace(form=form) if is_word else word

    def _ends_oddly(self, lemma: str, word_class: str) -> bool:
        return 100 * (1 + self._endings[word_class, lemma[-2:]]) < self._uniform.get(word_class, 0)

    def _is_bare_name(self, word: TaggedWord) -> bool:
        is_name = word.word_class == NAME and word.form[0].isupper() and word.form[-1].isalpha()
        return is_name and self._sources.trust("form", NAME, word.fine_tag) > 1 - _RARELY

    def _stays(self, word: TaggedWord) -> bool:
        """Links, and the acronyms and abbreviations that the treebank lacks."""
        form, sources = word.form, self._sources
        if len(form) > LONGEST_WORD or (not form.isalnum() and is_link(form)):
            return True
        if word.word_class not in ACRONYM_CLASSES or len(form) == 1:
            return False
        is_acronym = form.isupper() and sources.dictionary.exactly(form) == form
        if not (is_acronym or _NO_VOWEL.fullmatch(form)):
            return False
        _, in_class, anywhere = sources.seen(word)
        return not (in_class if word.word_class else anywhere)

    @cached_property
    def _affixes(self) -> Affixes:
        return Affixes(self._sources.treebank.counts)

    @cached_property
    def _plausibility(self) -> Plausibility:
        return Plausibility(self._sources)

    @cached_property
    def _usual_case(self) -> UsualCase:
        return UsualCase(self._sources.treebank.counts)


def _with_double_s(form: str, letters: str) -> str:
    """German wrote "Fluß" but "Flüsse" until 1996, and our sources often still do."""
    is_old = letters.endswith("ß") and lower(form).startswith("ss", len(letters) - 1)
    return letters[:-1] + "ss" if is_old else letters


def _is_fused(word: TaggedWord) -> bool:
    """A dictionary takes "zum" for a word of its own, and a treebank may only have "zu dem"."""
    return word.word_class == "ADP" and "PronType=Art" in word.fine_tag
