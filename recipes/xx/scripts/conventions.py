"""Relabel a treebank where it departs from the one whose conventions its language follows.

Treebanks differ most in their function words, and in which features and subtypes they use.
"""

from collections import Counter, defaultdict

from spacy_stackparse.corpus.sentence import BLANK, Sentence, Word
from spacy_stackparse.syntax.enhanced.graph import universal

FUNCTION_WORDS = {"ADP", "ADV", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ"}
# These hang on the same head whichever of them a treebank chooses.
FUNCTIONS = {"advmod", "amod", "aux", "case", "cc", "cop", "det", "discourse", "mark"}
# A label is a convention if it is that share of at least so many.
USUAL, ENOUGH = 0.85, 4


def usual(counts: Counter[str]) -> str | None:
    if counts.total() < ENOUGH:
        return None
    ((label, count),) = counts.most_common(1)
    return label if count >= USUAL * counts.total() else None


def features(feats: str) -> set[str]:
    return set(feats.split("|")) - {BLANK}


class Conventions:
    def __init__(self) -> None:
        self.tags: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # By a field's name, a form and its UPOS.
        self.values: defaultdict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        self.feature_names: defaultdict[str, set[str]] = defaultdict(set)
        self.relations: set[str] = set()

    def learn(self, sentence: Sentence) -> None:
        for word in sentence.words:
            form = word.form.lower()
            self.tags[form][word.upos] += 1
            for field in ("lemma", "feats", "deprel"):
                self.values[field, form, word.upos][word.get(field)] += 1
            self.feature_names[word.upos] |= {f.partition("=")[0] for f in features(word.feats)}
            self.relations.add(word.deprel)

    def impose(self, sentence: Sentence) -> None:
        for word in sentence.words:
            self._retag(word)
            self._relabel(word)
            self._refit(word)

    def _retag(self, word: Word) -> None:
        seen = self.tags[word.form.lower()]
        tag = usual(seen)
        # Only in conversation is "bon" an interjection, and the treebank has none.
        is_tag_of_use = word.upos in ("INTJ", "PROPN") or word.deprel in ("root", "fixed")
        if tag and word.upos not in seen and FUNCTION_WORDS & {tag, word.upos}:
            word.upos = word.upos if is_tag_of_use else tag

    def _relabel(self, word: Word) -> None:
        relation = usual(self.values["deprel", word.form.lower(), word.upos])
        if relation and {universal(relation), universal(word.deprel)} <= FUNCTIONS:
            is_rival = universal(relation) != universal(word.deprel)
            if is_rival and word.upos in FUNCTION_WORDS and word.deprel != "discourse":
                word.deprel = relation
        if word.deprel not in self.relations:
            word.deprel = universal(word.deprel)

    def _refit(self, word: Word) -> None:
        names, form = self.feature_names[word.upos], word.form.lower()
        own = {feature for feature in features(word.feats) if feature.partition("=")[0] in names}
        word.feats = "|".join(f for f in word.feats.split("|") if f in own) or BLANK
        if word.upos in FUNCTION_WORDS and (seen := self.values["feats", form, word.upos]):
            nearest = min(seen, key=lambda feats: (len(features(feats) ^ own), -seen[feats]))
            # "Suis" in a command is no slip, though the treebank has only the indicative.
            if word.upos != "AUX" or features(nearest) >= own:
                word.feats = nearest
            word.lemma = usual(self.values["lemma", form, word.upos]) or word.lemma
