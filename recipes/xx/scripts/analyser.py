"""The readings that Apertium's analysers give the words of a Romance language, pruned by context.

They need Debian's lttoolbox, apertium-spa-cat, apertium-fra-cat, apertium-cat-ita and
apertium-por-cat.
"""

import os
import re
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(os.environ.get("APERTIUM_DATADIR", "/usr/share/apertium"))
ANALYSERS = {"es": "spa-cat", "fr": "fra-cat", "it": "ita-cat", "pt": "por-cat"}
TENSES = {"pri", "pii", "ifi", "fti", "pmp", "cni", "prs", "pis", "fts", "imp"}
PERSONS = {"p1", "p2", "p3"}
FRENCH_SUBJECTS = "j'|je|tu|ils?|elles?|on|nous|vous|ce"
SUBJECT = re.compile(f"(-t)?-?({FRENCH_SUBJECTS}|yo|tú|io|eu)", re.IGNORECASE)
NEGATIONS = {"no", "non", "não", "ne", "n'"}
BEFORE_COMMANDS = NEGATIONS | {"favor", "favore", "piacere", "ahora", "ora", "agora", "y", "e"}


class Reading(NamedTuple):
    lemma: str
    kind: str  # such as "n" or "vblex"
    tags: frozenset[str]
    clitics: int = 0


Test = Callable[[Reading], object]


@dataclass
class Token:
    form: str
    spaced: bool
    readings: list[Reading]

    def surely(self, test: Test) -> bool:
        return bool(self.readings) and all(map(test, self.readings))

    def keep(self, test: Test) -> None:
        """Never the last reading goes."""
        self.readings = list(filter(test, self.readings)) or self.readings

    def drop(self, test: Test) -> None:
        self.keep(lambda reading: not test(reading))


def analyse(language: str, forms: Iterable[str]) -> dict[str, list[Reading]]:
    if not (forms := sorted(set(forms))):
        return {}
    (analyser,) = FOLDER.glob(f"*/{ANALYSERS[language]}.automorf.bin")
    command, text = ["lt-proc", "-w", analyser], " | ".join(forms) + "\n"
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    units = (unit.split("/") for unit in re.findall(r"\^(.*?)\$", output))
    return {form: [_reading(a) for a in found if "<" in a] for form, *found in units}


def _reading(analysis: str) -> Reading:
    lemma, kind, *tags = re.findall("[^<>]+", analysis.partition("+")[0])
    return Reading(lemma.lower(), kind, frozenset(tags), analysis.count("<enc>"))


def of_kind(*kinds: str) -> Test:
    return lambda reading: reading.kind in kinds


def tagged(*tags: str) -> Test:
    return lambda reading: reading.tags.intersection(tags)


is_finite, is_command, is_clitic = tagged(*TENSES), tagged("imp"), tagged("pro", "enc")


def prune(tokens: list[Token], language: str) -> None:
    words = [token for token in tokens if any(map(str.isalpha, token.form))]
    for before, token in pairwise(tokens):
        if before.surely(of_kind("det", "pr")):
            token.drop(is_finite)
        if before.surely(tagged("pro")) or (language == "fr" and _is_subject(before)):
            token.keep(lambda reading: reading.kind.startswith("vb") or is_clitic(reading))
        if token.form[0].isupper() and token is not words[0]:
            token.keep(of_kind("np"))
    if len(tokens) > 1 and not tokens[1].form[0].isalpha():
        tokens[0].keep(of_kind("ij"))
    # Nearly every sentence has a verb.
    verbs = [word for word in words if any(map(is_finite, word.readings))]
    if len(verbs) == 1 and all(word.readings for word in words):
        verbs[0].keep(is_finite)
    for token, after in reversed(list(pairwise(tokens))):
        if after.surely(is_finite) or after.surely(tagged("pro")):
            token.keep(is_clitic)
        elif after.surely(of_kind("n", "np", "adj")):
            token.drop(is_clitic)
    for i, token in enumerate(tokens):
        if token.surely(is_finite):
            _prune_verb(token, tokens[:i], tokens[i + 1 :], language)


def _is_subject(token: Token) -> bool:
    return bool(SUBJECT.fullmatch(token.form)) and token.form[0] != "-" and token.form != "ce"


def _prune_verb(verb: Token, before: list[Token], after: list[Token], language: str) -> None:
    said = [token for token in before if token.form[0].isalpha()]
    has_enclitic = bool(after) and after[0].surely(tagged("enc"))
    is_question = any(token.form == "?" for token in after)
    forms = [token.form.lower() for token in said]
    if is_question:
        verb.drop(is_command)
    elif (has_enclitic and language != "pt") or (language == "fr" and NEGATIONS >= set(forms)):
        verb.keep(is_command)
    elif said and before[-1].form != "," and forms[-1] not in BEFORE_COMMANDS:
        verb.drop(is_command)
    is_forbidding = len(forms) == 1 and forms[0] in NEGATIONS
    if not (is_forbidding or any(re.fullmatch("qu[e']|che|si|se", form) for form in forms)):
        verb.drop(tagged("prs"))
    subjects = [token for token in [*said[-3:], *after[:1]] if SUBJECT.fullmatch(token.form)]
    if len(subjects) == 1 and subjects[0].form.lower() not in ("nous", "vous"):
        verb.keep(tagged(*(tag for r in subjects[0].readings for tag in r.tags & PERSONS)))
    elif not subjects and len(said) == 1 and said[0].surely(of_kind("np")):
        verb.keep(tagged("p3"))
