"""Add model-labelled commands and headings to a treebank.

usage: label_fragments.py en|de TREEBANK COMMANDS TEXT OUT
Even the teacher takes "Update dependencies" for nouns. But `prepare_commands.py` made it from a
verb, so the teacher is told that, and labels the rest. Noun phrases from TEXT keep the balance.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from sources import save
from spacy.tokens import Doc, Token

import spacy_stackparse
from spacy_stackparse.batch.in_process import annotate, keep_annotations_in
from spacy_stackparse.corpus.sentence import BLANK, NO_SPACE, Sentence, Word
from spacy_stackparse.corpus.streams import Corpus, as_sentences

IMPERATIVE = {
    "en": ("VB", "Mood=Imp|VerbForm=Fin"),
    "de": ("VVIMP", "Mood=Imp|Number=Sing|Person=2|Tense=Pres"),
}
COMMANDS = {"en": 5000, "de": 2000}
HEADINGS_A_COMMAND = {"en": 0.5, "de": 1}
MOST_PER_FIRST_WORD, LONGEST_HEADING = 5, 6
IN_A_TERSE_OBJECT = ("compound", "amod")
FIRST_PERSON = "VVFIN", "Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin"
OTHER_PERSON = {"dich": "mich", "mich": "dich", "mir": "dir"}


def sentence_of(tokens: Iterable[Token]) -> Sentence:
    words = [Word(token.text, misc=BLANK if token.whitespace_ else NO_SPACE) for token in tokens]
    words[0].form = words[0].form[0].upper() + words[0].form[1:]
    return Sentence(words)


def command(lang: str, tokens: Iterable[Token]) -> Sentence:
    sentence = sentence_of(tokens)
    verb = sentence.words[0]
    verb.upos, verb.head, verb.deprel = "VERB", 0, "root"
    verb.xpos, verb.feats = IMPERATIVE[lang]
    if lang == "de":
        if suits_first_person([word.form for word in sentence.words]):
            verb.xpos, verb.feats = FIRST_PERSON
            for word in sentence.words:
                word.form = OTHER_PERSON.get(word.form, re.sub("^dein", "mein", word.form))
        verb.set_tag("ibk", verb.xpos)
    return sentence


def suits_first_person(forms: list[str]) -> bool:
    """Chat leaves out "ich", so "Komme gleich" and "Freu mich" are no commands."""
    is_urged = forms[1] in ("bitte", "mal", "doch")
    return not is_urged and (forms[0].endswith("e") or ("dich" in forms and random.random() < 0.5))


def terse(doc: Doc) -> list[Token]:
    """The verb and its bare object, as in a list of things to do."""
    noun = next((t for t in doc[0].rights if t.dep_ == "obj" and t.pos_ == "NOUN"), None)
    if noun is None or any(t.dep_ == "compound:prt" for t in doc[0].rights):
        return list(doc)
    lefts = (t for t in noun.lefts if t.dep_ in IN_A_TERSE_OBJECT and not t.n_lefts + t.n_rights)
    return [doc[0], *lefts, noun]


def commands(lang: str, docs: Iterable[Doc]) -> Iterator[Sentence]:
    for doc in docs:
        # STTS has no imperative for the polite form.
        if len(doc) > 1 and doc[1].text not in ("Sie", "-"):
            yield command(lang, terse(doc) if lang == "en" and random.random() < 0.4 else doc)


def headings(lang: str, docs: Iterable[Doc]) -> Iterator[Sentence]:
    for noun in (token for doc in docs for token in doc if token.pos_ == "NOUN"):
        start = min([noun.i, *(t.i for t in noun.lefts if t.dep_ == "compound")])
        has_modifier = noun.n_rights and all(t.dep_ == "nmod" for t in noun.rights)
        span = noun.doc[start : (noun.right_edge if has_modifier else noun).i + 1]
        is_plain = span[0].pos_ == "NOUN" and all(token.is_alpha for token in span)
        if noun.dep_ != "compound" and is_plain and 2 <= len(span) <= LONGEST_HEADING:
            sentence = sentence_of(span)
            head = sentence.words[noun.i - start]
            sentence.words[0].upos, head.upos, head.head, head.deprel = "NOUN", "NOUN", 0, "root"
            yield sentence


def varied(sentences: Iterable[Sentence], most: int) -> list[Sentence]:
    counts: Counter[str] = Counter()

    def is_wanted(sentence: Sentence) -> bool:
        counts[sentence.words[0].form] += 1
        return counts[sentence.words[0].form] <= MOST_PER_FIRST_WORD

    return list(islice(filter(is_wanted, sentences), most))


def mended(sentence: Sentence) -> Sentence:
    """The teacher may still label a command's nominals as those of a noun, or as its subject."""
    verb = sentence.words[0]
    marked = {word.head for word in sentence.words if word.deprel == "case"}
    for number, word in enumerate(sentence.words, 1) if verb.upos == "VERB" else ():
        if word.head == 1 and word.deprel in ("nsubj", "nmod", "appos"):
            word.deprel = "obl" if number in marked else "obj"
    return sentence


def paragraphs(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").strip().split("\n\n")


def main(lang: str, treebank: Path, commands_path: Path, text: Path, out: Path) -> None:
    random.seed(0)
    nlp, most = spacy_stackparse.load(lang), COMMANDS[lang]
    found = varied(commands(lang, nlp.pipe(paragraphs(commands_path))), most)
    most = int(len(found) * HEADINGS_A_COMMAND[lang])
    found += varied(headings(lang, nlp.pipe(paragraphs(text))), most)
    random.shuffle(found)
    teacher = spacy_stackparse.load(f"{lang}-trf")
    keep_annotations_in(teacher)
    labelled = as_sentences(annotate(teacher, found, keep_annotations=True))
    save([*Corpus(treebank).sentences(), *map(mended, labelled)], out)


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
