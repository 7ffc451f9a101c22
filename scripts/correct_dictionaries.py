"""List where simplemma's English and German lemmas are wrong for a word class.

usage: correct_dictionaries.py ENGLISH_PIPELINE
ENGLISH_PIPELINE is one of spaCy's, for the tables of its lemmatizer, which are WordNet's.
German is checked against the principal parts in german_verbs.txt.
"""

import sys
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any

import spacy
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from spacy_stackparse.lemmas.dictionary import CORRECTIONS

Row = tuple[str, str, str]

PARTICLES = """ab an auf aus bei dar davon durch ein empor entgegen fern fest fort frei her
heran herauf heraus herein herum herunter hervor hin hinab hinauf hinaus hinein hinzu hoch los mit
nach nieder statt teil um unter voran voraus vorbei vor weg weiter wieder zu zurück zusammen
über""".split()
PREFIXES = "be ent er hinter miss unter ver wider zer über".split()
# A form that a regular verb has too stays with that verb, unless it ends in one of these.
MOSTLY_IRREGULAR = ("fällt", "fällst", "misst", "weißt", "stand", "standen")
ALWAYS_REGULAR = {"vermisst"}


def english(entries: Mapping[str, str], pipeline: str) -> Iterator[Row]:
    lemmatizer: Any = spacy.load(pipeline, enable=["lemmatizer"]).get_pipe("lemmatizer")
    lookups = lemmatizer.lookups
    for word_class in ("noun", "verb", "adj"):
        known, irregular, rules = (
            lookups.get_table(f"lemma_{name}")[word_class] for name in ("index", "exc", "rules")
        )
        known = set(known)
        for form in {*entries, *irregular}:
            if not (form.isalpha() and form.islower() and form.isascii()):
                continue
            entry = (entries.get(form) or entries.get(form.capitalize(), "")).lower()
            listed = [lemma for lemma in irregular.get(form, ()) if lemma in known]
            by_rule = [form.removesuffix(old) + new for old, new in rules if form.endswith(old)]
            regular = sorted(known.intersection(by_rule), key=lambda lemma: (-len(lemma), lemma))
            if word_class == "verb" and entry.endswith("inge") and f"{entry[:-4]}ung" in irregular:
                # "singe" keeps its e in "singeing", so "singing" is from "sing".
                if form == f"{entry[:-1]}ing":
                    yield form, "VERB", entry[:-1]
            elif listed:
                # WordNet also lists rare readings, such as "synapsis" for "synapses".
                certain = word_class == "verb" or form.endswith("ves")
                if entry in known and entry == f"{listed[0]}l":
                    continue  # "install" is as good as "instal".
                if word_class == "noun" and form in known and not certain:
                    continue
                if word_class == "noun" and (len(form) <= 3 or form.endswith("ss")):
                    continue  # "dui" and "diss" are seldom the plurals of "duo" and "dis".
                is_wrong = entry != listed[0] and (certain or entry == form or entry not in known)
                # Listed though it is right, since taggers take "criteria" for a singular.
                if is_wrong or (word_class == "noun" and entry == listed[0] and form[-1] != "s"):
                    yield form, word_class.upper(), listed[0]
            elif regular and form not in known and len(regular[0]) > 2 and entry not in regular:
                # "stoped" isn't from "stop", which doubles its last letter.
                doubles = f"{regular[0]}{regular[0][-1]}ed" in irregular
                if word_class != "adj" if entry == form else not (entry in known or doubles):
                    yield form, word_class.upper(), regular[0]


def german(entries: Mapping[str, str]) -> Iterator[Row]:
    lines = Path(__file__).with_name("german_verbs.txt").read_text(encoding="utf-8").splitlines()
    verbs = [line.split() for line in lines if not line.startswith("#")]
    lemmas = set(entries.values())
    found: dict[str, str] = {}
    for prefix, (infinitive, *parts) in product(["", *PARTICLES, *PREFIXES], verbs):
        lemma = prefix + infinitive
        if prefix and (lemma not in lemmas or infinitive in ("gefallen", "geraten")):
            continue
        for form in conjugate(prefix, infinitive, *parts):
            # An infinitive is its own lemma, though it may be another verb's form as well.
            if form == lemma or form not in found:
                found[form] = lemma
    for form, lemma in found.items():
        entry = entries.get(form, lemma)
        stem = entry.removesuffix("en")
        is_regular = form.removeprefix(stem) in ("", "e", "en", "t", "st", "et")
        is_regular &= (
            entry in (entries.get(f"{stem}te"), entries.get(f"{stem}ete")) and entry != stem
        )
        is_regular &= not form.endswith(MOSTLY_IRREGULAR)
        if entry != lemma and not is_regular and form not in ALWAYS_REGULAR:
            yield form, "VERB", lemma


def conjugate(prefix: str, infinitive: str, present: str, past: str, participle: str) -> set[str]:
    def second_person(stem: str) -> str:
        return stem + ("t" if stem[-1] in "sßz" else "st")

    stem = infinitive.removesuffix("n").removesuffix("e")
    present_stem = (
        present if stem.endswith("t") and "et" != present[-2:] else present.removesuffix("t")
    )
    forms = {infinitive, stem + "e", present, second_person(present_stem)}
    forms |= {past, past.removesuffix("e") + "en", second_person(past)}
    if prefix in PREFIXES:
        forms.add(participle if infinitive.startswith("ge") else participle.removeprefix("ge"))
    if prefix in PARTICLES or not prefix:
        forms.add(participle)
    return {prefix + form for form in forms}


def write(language: str, rows: Iterator[Row]) -> None:
    lines = ["\t".join(row) + "\n" for row in sorted(rows)]
    (CORRECTIONS / f"{language}.tsv").write_text("".join(lines), encoding="utf-8")
    print(f"{language}: {len(lines)} corrections")


if __name__ == "__main__":
    dictionaries = DefaultDictionaryFactory()
    write("en", english(dictionaries.get_dictionary("en"), sys.argv[1]))
    write("de", german(dictionaries.get_dictionary("de")))
