"""Make short commands and headings, which treebanks and edited text are short of.

"She updated the list" gives "Update the list", and "Er holt uns ab" gives "Hol uns ab". Even the
teacher takes "Update dependencies" for nouns. But it was made from a verb, so the teacher is told
that, and labels the rest. Noun phrases keep the balance.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import spacy
import typer
from corpora import CORPUS, read, save
from spacy.language import Language
from spacy.tokens import Doc, Token

from spacy_stackparse.batch.in_process import annotate, keep_annotations_in
from spacy_stackparse.corpus.sentence import BLANK, NO_SPACE, Sentence, Word
from spacy_stackparse.corpus.streams import as_sentences

PARAGRAPHS = {"en": 10_000, "de": 15_000}
MOST_PER_VERB = 10
LENGTHS = range(1, 11)
COMPLEMENTS = {"obj", "iobj", "obl", "advmod", "compound", "xcomp", "expl"}
ENDINGS = ["", "", ".", ".", "!"]
IMPERATIVE = {
    "en": ("VB", "Mood=Imp|VerbForm=Fin"),
    "de": ("VVIMP", "Mood=Imp|Number=Sing|Person=2|Tense=Pres"),
}
COMMANDS = {"en": 4000, "de": 2000}
HEADINGS_A_COMMAND = {"en": 0.5, "de": 1}
MOST_PER_FIRST_WORD, LONGEST_HEADING = 5, 6
IN_A_TERSE_OBJECT = ("compound", "amod")
FIRST_PERSON = "VVFIN", "Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin"
OTHER_PERSON = {"dich": "mich", "mich": "dich", "mir": "dir"}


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


def command_texts(lang: str, docs: Iterable[Doc]) -> Iterator[str]:
    counts: Counter[str] = Counter()
    for doc in docs:
        for verb in (token for token in doc if token.pos_ == "VERB"):
            if counts[verb.lemma_] < MOST_PER_VERB and (words := predicate(verb)):
                if command := {"en": english, "de": german}[lang](verb, words):
                    counts[verb.lemma_] += 1
                    yield command[0].upper() + command[1:] + random.choice(ENDINGS)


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
            yield command(lang, terse(doc) if lang == "en" and random.random() < 0.2 else doc)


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


def labelled(teacher: Language, fragments: list[Sentence]) -> list[Sentence]:
    keep_annotations_in(teacher)
    return list(map(mended, as_sentences(annotate(teacher, fragments, keep_annotations=True))))


def main(
    parser: Annotated[Path, typer.Option(help="Finds the verbs and the noun phrases.")],
    teacher: Annotated[Path, typer.Option()],
    text: Annotated[Path, typer.Option(help="The statements to make them from.")],
    treebank: Annotated[list[Path], typer.Option(help="Repeatable.")],
) -> None:
    """Writes the commands as text, and the treebanks with model-labelled commands and headings."""
    nlp = spacy.load(parser)
    lang, paragraphs = nlp.lang, text.read_text(encoding="utf-8").strip().split("\n\n")
    random.seed(0)
    texts = sorted(set(command_texts(lang, nlp.pipe(paragraphs[: PARAGRAPHS[lang]]))))
    random.shuffle(texts)
    (CORPUS / f"{lang}-commands.txt").write_text("\n\n".join(texts) + "\n", encoding="utf-8")
    random.seed(0)
    found = varied(commands(lang, nlp.pipe(texts)), COMMANDS[lang])
    most = int(len(found) * HEADINGS_A_COMMAND[lang])
    found += varied(headings(lang, nlp.pipe(paragraphs)), most)
    random.shuffle(found)
    sentences = [s for path in treebank for s in read(path)] + labelled(spacy.load(teacher), found)
    save(sentences, CORPUS / f"{lang}-with-fragments.conllu")


if __name__ == "__main__":
    typer.run(main)
