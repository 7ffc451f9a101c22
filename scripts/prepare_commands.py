"""Turn the statements of a text into commands, which treebanks and edited text are short of.

usage: prepare_commands.py en|de TEXT OUT
"She updated the list" gives "Update the list", and "Er holt uns ab" gives "Hol uns ab".
The bundled pipeline finds the verbs. The result is plain text, for a teacher to label.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Token

import spacy_stackparse
from spacy_stackparse.corpus.files import write_text

PARAGRAPHS = {"en": 10_000, "de": 15_000}
MOST_PER_VERB = 10
LENGTHS = range(1, 11)
COMPLEMENTS = {"obj", "iobj", "obl", "advmod", "compound", "xcomp", "expl"}
ENDINGS = ["", "", ".", ".", "!"]


def predicate(verb: Token) -> list[Token]:
    """What follows a verb in its own clause, if that has an object or a particle."""
    kept = []
    for child in verb.rights:
        if child.dep_.partition(":")[0] not in COMPLEMENTS:
            break
        kept.append(child)
    if not any(child.dep_ in ("obj", "compound:prt") for child in kept):
        return []
    words = list(verb.doc[verb.i + 1 : kept[-1].right_edge.i + 1])
    is_plain = all(word.text == "-" or not word.is_punct for word in words)
    return words if is_plain and len(words) in LENGTHS else []


def spelled(words: Iterable[Token]) -> str:
    return "".join(word.text_with_ws for word in words).strip()


def english(verb: Token, words: list[Token]) -> str:
    if random.random() < 0.4:
        # As in headings, recipes and lists of things to do.
        words = [word for word in words if word.lower_ not in ("the", "a", "an")]
    return f"{verb.lemma_} {spelled(words)}"


def german(verb: Token, words: list[Token]) -> str | None:
    form, lemma = verb.lower_, verb.lemma_
    if verb.tag_ != "VVFIN" or not lemma.endswith("en") or lemma[:1] != form[:1]:
        return None
    stem, rest = lemma[:-2], spelled(words)
    if random.random() < 0.15:
        return f"{lemma} Sie {rest}"
    if "i" in form and "i" not in stem:
        # The vowel changes in the present too: "gibt" and "gib".
        if "Pres" not in verb.morph.get("Tense", []) or form[-2:] in ("lt", "tt", "rd"):
            return None
        stem = form[:-1]
    elif re.search("[dt]$|[^aeiouäöülrmnh][mn]$|chn$|ig$", stem) or random.random() < 0.25:
        stem += "e"
    rest = re.sub(r"\bsich\b", "dich", re.sub(r"\b(sein|ihr)(?=e[mnrs]?\b)", "dein", rest))
    rest = re.sub(r"^ih[mn]\b", lambda match: "mir" if match[0] == "ihm" else "mich", rest)
    return f"{stem} {random.choice(['', '', '', '', 'bitte ', 'mal ', 'doch '])}{rest}"


def commands(lang: str, paragraphs: list[str]) -> Iterator[str]:
    counts: Counter[str] = Counter()
    for doc in spacy_stackparse.load(lang).pipe(paragraphs):
        for verb in (token for token in doc if token.pos_ == "VERB"):
            if counts[verb.lemma_] < MOST_PER_VERB and (words := predicate(verb)):
                if command := {"en": english, "de": german}[lang](verb, words):
                    counts[verb.lemma_] += 1
                    yield command[0].upper() + command[1:] + random.choice(ENDINGS)


def main(lang: str, text: Path, out: Path) -> None:
    random.seed(0)
    paragraphs = text.read_text(encoding="utf-8").split("\n\n")[: PARAGRAPHS[lang]]
    found = sorted(set(commands(lang, paragraphs)))
    random.shuffle(found)
    write_text(out, "\n\n".join(found) + "\n")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
