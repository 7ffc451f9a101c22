"""Tag those words of Tatoeba's short sentences that an analyser settles, in corpus/tagged.

Treebanks have few commands, greetings, clitics, or first and second persons. The sentences get no
trees, a word in doubt gets no tag, and a feature in doubt gets a value that no tagger learns.
"""

import random
import re
import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "common"))

from analyser import ANALYSERS, FRENCH_SUBJECTS, Reading, Token, analyse, is_clitic, prune
from conventions import ENOUGH, Conventions, usual
from corpora import ASSETS, CORPUS, lines, read, save

from spacy_stackparse.corpus.sentence import BLANK, NO_SPACE, Sentence, Word

WORDS, LONGEST, LEAST_TAGGED = 12_000, 9, 0.65
MOST_PER_FORM = {"INTJ": 10, "AUX": 4}
UNKNOWN = "?"
# So often, and a treebank has shown all of a form's word classes.
OFTEN = 15
TOKEN = re.compile(r"\w+'(?=\w)|\w+(?:-\w+)*|\.\.\.|\S")
ENCLITICS = {
    "es": "[mts]e|nos|os|l[aeo]s?",
    "fr": f"(-t)?-({FRENCH_SUBJECTS}|[mt]oi|les?|la|lui|leur|y|en)",
    "it": "[mtscv][ie]|glie?|ne|l[aeio]",
    "pt": "-([mts]e|lhes?|vos|[ln]?[oa]s?)",
}
UPOS = {"n": "NOUN", "np": "PROPN", "adj": "ADJ", "ij": "INTJ", "pr": "ADP", "prn": "PRON"}
UPOS |= {"det": "DET", "adv": "ADV", "preadv": "ADV", "cnjcoo": "CCONJ", "cnjsub": "SCONJ"}
OPEN = {"NOUN", "PROPN", "ADJ", "INTJ"}
FINITE = {
    "pri": ("Ind", "Pres"),
    "pii": ("Ind", "Imp"),
    "ifi": ("Ind", "Past"),
    "fti": ("Ind", "Fut"),
    "pmp": ("Ind", "Pqp"),
    "prs": ("Sub", "Pres"),
    "pis": ("Sub", "Imp"),
    "fts": ("Sub", "Fut"),
    "cni": ("Cnd", ""),
    "imp": ("Imp", ""),
}
VALUES = {"m": "Gender=Masc", "f": "Gender=Fem", "sg": "Number=Sing", "pl": "Number=Plur"}
VALUES |= {f"p{n}": f"Person={n}" for n in "123"} | {"inf": "VerbForm=Inf"}
VERBAL = ("Gender", "Mood", "Number", "Person", "Tense", "VerbForm")


def features_of(reading: Reading, language: str) -> dict[str, str]:
    """An empty value is a feature that the word lacks."""
    found = dict(VALUES[tag].split("=") for tag in reading.tags & VALUES.keys())
    for mood, tense in map(FINITE.get, reading.tags & FINITE.keys()):
        tense = tense or ("Pres" if language in ("fr", "it") else "")
        found |= {"Mood": mood, "Tense": tense, "VerbForm": "Fin"}
    return dict.fromkeys(VERBAL, "") | found if "VerbForm" in found else found


class Tagger:
    """It follows the treebank wherever that has an opinion."""

    def __init__(self, treebank: list[Sentence]) -> None:
        self.known = Conventions()
        self.verbs: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for sentence in treebank:
            self.known.learn(sentence)
            for word in sentence.words:
                self.verbs[word.lemma][word.upos] += word.upos in ("VERB", "AUX")

    def word(self, form: str, upos: str, settled: dict[str, str], spaced: bool) -> Word:
        values = dict.fromkeys(self.known.feature_names[upos], UNKNOWN) | settled
        values |= dict.fromkeys(values.keys() & {"Typo", "Foreign", "Abbr"}, "")
        feats = "|".join(f"{name}={value}" for name, value in sorted(values.items()) if value)
        if not settled:
            feats = usual(self.known.values["feats", form.lower(), upos]) or feats
        return Word(form, upos=upos, feats=feats or BLANK, misc=BLANK if spaced else NO_SPACE)

    def plausible(self, form: str, readings: list[Reading]) -> list[Reading]:
        """Without the likes of "una" as a form of "unir"."""
        seen = self.known.tags[form.lower()]
        absent = () if seen["NOUN"] else ("n",)
        absent += () if seen["VERB"] + seen["AUX"] else ("vblex",)
        is_function_word = seen.total() >= OFTEN and not seen.keys() & OPEN
        return [r for r in readings if not (is_function_word and r.kind in absent)] or readings

    def tag(self, token: Token, language: str) -> Word:
        upos, settled, seen = BLANK, {}, self.known.tags[token.form.lower()]
        features = [features_of(reading, language) for reading in token.readings]
        shared = {
            name: value if all(other.get(name) == value for other in features) else UNKNOWN
            for own in features
            for name, value in own.items()
        }
        kinds = {UPOS.get(reading.kind, BLANK) for reading in token.readings}
        if not token.form[-1].isalnum() and usual(seen) == "PUNCT":
            upos = "PUNCT"
        elif features and all("VerbForm" in own for own in features):
            uses = [self.verbs[reading.lemma] for reading in token.readings]
            tags = {usual(own) if own["AUX"] > 1 else "VERB" for own in uses}
            upos, settled = (len(tags) == 1 and tags.pop()) or BLANK, shared
        elif token.surely(is_clitic):
            upos = "PRON"
        elif len(kinds) == 1:
            (kind,) = kinds
            if usual(seen) == kind or (kind in OPEN and seen.total() < ENOUGH):
                upos, settled = kind, shared if kind == "NOUN" else {}
        return self.word(token.form, upos, settled, token.spaced)


def with_enclitics(token: Token, language: str, known: dict[str, list[Reading]]) -> list[Token]:
    """No token at all if its cut is in doubt."""
    counts = {reading.clitics for reading in token.readings}
    is_french = language == "fr" and "-" in token.form
    host, clitics = token.form, list[Token]()
    for _ in range(2 if is_french else max(counts, default=0)):
        if match := re.search(f"(?<=.)({ENCLITICS[language]})$", host):
            host, pronoun = host[: match.start()], match[0].rpartition("-")[2]
            tags = [{"enc", *r.tags} - {"pro"} for r in known.get(pronoun, []) if r.kind == "prn"]
            readings = [Reading(pronoun, "prn", frozenset(own)) for own in tags or [{"enc"}]]
            clitics.insert(0, Token(match[0], token.spaced and not clitics, readings))
    if is_french and clitics:
        return [Token(host, False, known.get(host, [])), *clitics]
    if counts != {len(clitics)} and (counts or not token.form.isalpha() and token.form[1:]):
        return []
    return [Token(host, token.spaced and not clitics, token.readings), *clitics]


def romance(language: str, texts: list[str], tagger: Tagger) -> Iterator[list[Word]]:
    forms = {form for text in texts for form in TOKEN.findall(text) if form[0].isalpha()}
    found = analyse(language, forms.union(*(form.split("-") for form in forms)))
    known = {form: tagger.plausible(form, readings) for form, readings in found.items()}
    for text in texts:
        written = (
            Token(match[0], text[match.end() :][:1].isspace(), known.get(match[0], []))
            for match in TOKEN.finditer(text)
        )
        parts = [with_enclitics(token, language, known) for token in written]
        if all(parts) and 1 < len(tokens := sum(parts, [])) <= LONGEST:
            prune(tokens, language)
            yield [tagger.tag(token, language) for token in tokens]


def japanese(texts: list[str], tagger: Tagger) -> Iterator[list[Word]]:
    """SudachiPy has UniDic's tags, and the treebank shows which UPOS each stands for."""
    from sudachipy import Dictionary

    meanings: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word in (word for s in read(ASSETS / "ja_gsd-ud-dev.conllu") for word in s.words):
        for key in (word.xpos, word.form), (word.xpos, ""), (word.xpos.split("-")[0], ""):
            meanings[key][word.upos] += 1

    def tag(unit) -> Word:
        levels = [level for level in unit.part_of_speech()[:5] if level != "*"]
        keys = ("-".join(levels), unit.surface()), ("-".join(levels), ""), (levels[0], "")
        seen = next((meanings[k] for k in keys if meanings[k].total() >= ENOUGH), Counter())
        upos = "INTJ" if levels[0] == "感動詞" else usual(seen) or BLANK
        return tagger.word(unit.surface(), upos, {}, spaced=False)

    cut = Dictionary(dict="small").tokenizer("A").tokenize
    for text in texts:
        if len(text) < 2 * LONGEST and len(text.split()) == 1:
            yield list(map(tag, cut(text)))


def varied(sentences: Iterator[list[Word]]) -> Iterator[Sentence]:
    """Each shows a verb or a greeting that few others did. A third may be of any person."""
    counts, total, third_persons = Counter[str](), 0, 0
    for words in sentences:
        wanted = [w for w in words if w.upos in ("VERB", "INTJ") or "Mood" in w.feats]
        is_new = any(counts[w.form] < MOST_PER_FORM.get(w.upos, 2) for w in wanted)
        is_third = bool(wanted) and all("Person=3" in word.feats for word in wanted)
        tagged = sum(word.upos != BLANK or word.feats != BLANK for word in words)
        if is_new and tagged >= LEAST_TAGGED * len(words) and total < WORDS:
            if not is_third or third_persons < WORDS / 3:
                counts.update(word.form for word in wanted)
                total += len(words)
                third_persons += is_third * len(words)
                is_unended = words[-1].form in ".。" and random.random() < 0.2
                yield Sentence(words[:-1] if is_unended else words)


def main() -> None:
    shutil.rmtree(CORPUS / "tagged", ignore_errors=True)
    for language in (*ANALYSERS, "ja"):
        if (path := CORPUS / "train" / f"{language}.conllu").exists():
            random.seed(0)
            texts = [text.replace("’", "'") for text in lines(f"tatoeba-{language}.txt")]
            # Half of all sentences are about Tom.
            texts = [t for t in texts if not re.search("Tom|トム", t) or random.random() < 0.25]
            texts.sort(key=lambda text: len(text) * random.random())
            tagger = Tagger(read(path))
            found = (
                japanese(texts, tagger) if language == "ja" else romance(language, texts, tagger)
            )
            if sentences := list(varied(found)):
                save(sentences, CORPUS / "tagged" / path.name)


if __name__ == "__main__":
    main()
