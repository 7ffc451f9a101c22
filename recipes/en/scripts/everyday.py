"""Make trees of the kinds of text that treebanks lack, by editing the trees of ordinary sentences.

"The upload failed on Monday" gives the report "Upload fails on Monday", and the headline "Upload
Fails on Monday". Other sentences get a ticket's number, a species or spaCy's tokens.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import Annotated

import spacy
import typer

sys.path.append(str(Path(__file__).parents[2] / "common"))

from corpora import CORPUS, read, save
from tree_edits import children, is_phrase, only, spliced, subtree, whole

from spacy_stackparse.corpus.sentence import BLANK, NO_SPACE, Sentence, Word
from spacy_stackparse.corpus.streams import as_sentences

REPORTS, HEADLINES, HEADINGS, NUMBERED, SPECIES = 7000, 3500, 2500, 400, 300
MOST_PER_VERB = 20
LENGTHS = range(2, 11)
BEFORE_VERB = {"aux", "aux:pass", "cop", "advmod"}
AFTER_VERB = {
    "obj",
    "iobj",
    "obl",
    "obl:unmarked",
    "obl:agent",
    "advmod",
    "compound:prt",
    "xcomp",
    "advcl",
}
IN_A_SUBJECT = {"compound", "amod", "flat", "nmod"}
ARTICLES = {"the", "a", "an"}
SMALL_WORDS = {"ADP", "DET", "CCONJ", "PART"}
PRESENT = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
LATIN_ENDINGS = ("us", "um", "a", "is", "i", "ae", "ensis", "ans", "e", "osa", "ii")


class Homographs:
    """Nouns that are verbs too, each as likely as it is to be the noun."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        words = [word for sentence in sentences for word in sentence.words if word.form.islower()]
        nouns = Counter(word.form for word in words if word.xpos == "NN" and word.form.isalpha())
        verbs = Counter(word.lemma for word in words if word.upos == "VERB")
        self._forms = [form for form in nouns if verbs[form]] or list(nouns)
        shares = (nouns[form] / (nouns[form] + verbs[form] + 2) for form in self._forms)
        self._weights = list(accumulate(share**0.5 for share in shares))

    def noun(self) -> Word:
        (form,) = random.choices(self._forms, cum_weights=self._weights)
        return Word(form, form, "NOUN", "NN", "Number=Sing", head=0)


def clauses(sentence: Sentence) -> Iterator[Sentence]:
    """Each short statement in it, from its subject on, without the subject's determiner."""
    words = dict(enumerate(sentence.words, 1))
    for subject, word in words.items():
        verb = word.head or 0
        if not word.deprel.startswith("nsubj") or subject > verb or word.xpos.startswith("W"):
            continue
        parts = [n for n in children(sentence, subject) if words[n].deprel in IN_A_SUBJECT]
        for n in children(sentence, verb):
            if n > subject and words[n].deprel in (BEFORE_VERB if n < verb else AFTER_VERB):
                parts.append(n)
        kept = {subject, verb, *(n for part in parts for n in subtree(sentence, part))}
        is_unbroken = max(kept) - min(kept) + 1 == len(kept)
        is_plain = all(words[n].upos != "PUNCT" or words[n].form == "-" for n in kept)
        is_finite = any(words[n].xpos in ("VBD", "VBP", "VBZ", "MD") for n in [verb, *parts])
        needs_more = any(words[n].deprel == "ccomp" for n in children(sentence, verb))
        is_cut = words[verb].deprel.startswith(("acl", "advcl:relcl")) or needs_more
        has_clitic = any(words[n].form[0] in "'’" for n in parts)
        if (
            len(kept) in LENGTHS
            and is_unbroken
            and is_plain
            and is_finite
            and not (is_cut or has_clitic)
        ):
            yield only(sentence, kept)


def root_of(sentence: Sentence) -> int:
    return children(sentence, 0)[0]


def subject_of(clause: Sentence) -> int:
    return next(n for n, word in enumerate(clause.words, 1) if word.deprel.startswith("nsubj"))


def terse(clause: Sentence, article_share: float) -> Sentence:
    """With a simple past mostly in the present, and often without articles and "was"."""
    root, subject = root_of(clause), clause.words[subject_of(clause) - 1]
    drops_be, drops_articles = random.random() < 0.3, random.random() >= article_share
    dropped = {
        n
        for n, word in enumerate(clause.words, 1)
        if not children(clause, n)
        and (
            (drops_articles and word.form.lower() in ARTICLES and word.deprel == "det")
            or (drops_be and word.head == root and word.deprel == "aux:pass")
        )
    }
    clause = only(clause, set(range(1, len(clause.words) + 1)) - dropped)
    verb = clause.words[root_of(clause) - 1]
    if (
        verb.xpos == "VBD"
        and verb.upos == "VERB"
        and is_singular(subject)
        and random.random() < 0.7
    ):
        verb.form, verb.xpos, verb.feats = third_person(verb.lemma), "VBZ", PRESENT
    return clause


def is_singular(word: Word) -> bool:
    return "Number=Sing" in word.feats and not re.search("Person=[12]", word.feats)


def third_person(lemma: str) -> str:
    stem = re.sub("(?<=[^aeiou])y$", "ie", re.sub("(s|x|z|ch|sh|[^o]o)$", r"\1e", lemma))
    return {"have": "has", "be": "is"}.get(lemma, stem + "s")


def capitalised(sentence: Sentence) -> Sentence:
    first = sentence.words[0]
    first.form = first.form[0].upper() + first.form[1:]
    return sentence


def report(clause: Sentence, homographs: Homographs) -> Sentence | None:
    number = subject_of(clause)
    subject = clause.words[number - 1]
    if number == 1 and is_singular(subject) and (subject.upos != "NOUN" or random.random() < 0.6):
        if subject.upos == "PROPN" and children(clause, 1):
            return None
        clause = spliced(clause, 1, 1, [homographs.noun()])
    elif subject.upos != "NOUN":
        return None
    clause = terse(clause, article_share=0.6)
    if random.random() < 0.2:
        clause.words[-1].misc = NO_SPACE
        clause.words.append(Word(".", ".", "PUNCT", ".", head=root_of(clause), deprel="punct"))
    return capitalised(clause) if random.random() < 0.9 else clause


def headline(clause: Sentence) -> Sentence | None:
    is_named = clause.words[subject_of(clause) - 1].upos in ("NOUN", "PROPN")
    if not is_named or len(clause.words) < 3 or clause.words[root_of(clause) - 1].upos != "VERB":
        return None
    clause, small = terse(clause, article_share=0.1), random.choice([SMALL_WORDS, SMALL_WORDS, ()])
    for word in clause.words:
        if word.upos not in small and word.form[0].isalpha() and word.form != "n't":
            word.form = word.form[0].upper() + word.form[1:]
    return capitalised(clause)


def headings(sentence: Sentence, homographs: Homographs) -> Iterator[Sentence]:
    """Compounds whose first noun could be taken for a command."""
    for n, (first, second) in enumerate(pairwise(sentence.words), 1):
        if (first.upos, first.deprel, first.head, second.upos) == (
            "NOUN",
            "compound",
            n + 1,
            "NOUN",
        ):
            yield capitalised(spliced(only(sentence, [n, n + 1]), 1, 1, [homographs.noun()]))


def bare_nouns(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """The first and last word of each singular noun phrase that has at most an article."""
    for n, word in enumerate(sentence.words, 1):
        if word.xpos in ("NN", "NNP") and word.deprel.startswith(
            ("nsubj", "obj", "obl", "nmod", "conj")
        ):
            own = [
                c
                for c in children(sentence, n)
                if sentence.words[c - 1].deprel not in ("case", "cc", "conj", "punct")
            ]
            if not own or (own == [n - 1] and sentence.words[n - 2].form.lower() in ARTICLES):
                yield n - len(own), n


def numbered(sentence: Sentence) -> Sentence | None:
    """As in "Ticket #551 was closed", where the noun stays the head."""
    spans = [(a, b) for a, b in bare_nouns(sentence) if sentence.words[b - 1].xpos == "NN"]
    if not spans:
        return None
    first, last = spans[0]
    number = str(random.randrange(1, 10 ** random.randint(1, 6)))
    words = [
        replace(sentence.words[last - 1], head=0, misc=BLANK),
        Word("#", "#", "SYM", "NN", "Number=Sing", 1, "flat", misc=NO_SPACE),
        Word(number, number, "NUM", "CD", "NumForm=Digit|NumType=Card", 2, "flat"),
    ]
    return capitalised(spliced(sentence, first, last, words))


def with_species(sentence: Sentence, homographs: Homographs) -> Sentence | None:
    """Made-up names such as "E. coli", in the place of nouns that are joined by "and"."""
    spans = list(bare_nouns(sentence))
    joined = [(a, b) for a, b in spans if sentence.words[b - 1].deprel == "conj"]
    heads = {sentence.words[b - 1].head for _, b in joined}
    if not joined:
        return None
    for first, last in sorted(joined + [span for span in spans if span[1] in heads], reverse=True):
        genus = homographs.noun().form[0].upper() + "."
        kind = (
            homographs.noun().form[:3] + homographs.noun().form[1:4] + random.choice(LATIN_ENDINGS)
        )
        name = [
            Word(form, form, "PROPN", "NNP", "Number=Sing", n, "flat")
            for n, form in enumerate([genus, kind])
        ]
        sentence = spliced(sentence, first, last, name)
    return sentence


def with_spacys_tokens(sentence: Sentence, tokenizer: spacy.tokenizer.Tokenizer) -> Sentence | None:
    """None if they are the treebank's, or if they cut across its phrases."""
    text, words = sentence.text(), sentence.words
    tokens = [token.text for token in tokenizer(text) if not token.is_space]
    forms = [word.form for word in words]
    if tokens == forms or "".join(tokens) != "".join(forms):
        return None
    ours, theirs = ([0, *accumulate(map(len, parts))] for parts in (forms, tokens))
    shared = sorted({*ours} & {*theirs}, reverse=True)
    for end, start in pairwise(shared):
        first, last = ours.index(start) + 1, ours.index(end)
        pieces = tokens[theirs.index(start) : theirs.index(end)]
        if first == last and len(pieces) == 1:
            continue
        if not is_phrase(sentence, first, last):
            return None
        inside = sentence.words[first - 1 : last]
        outer = [word for word in inside if not first <= (word.head or 0) <= last]
        head = min(outer, key=lambda word: word.deprel == "punct")
        sentence = spliced(sentence, first, last, cut_up(head, pieces))
    return sentence


def cut_up(word: Word, pieces: list[str]) -> list[Word]:
    """The last piece with a letter or a digit is the head, as in "e", "-", "mail"."""
    top = max((n for n, piece in enumerate(pieces, 1) if re.search(r"\w", piece)), default=1)
    words = []
    for n, piece in enumerate(pieces, 1):
        if n == top:
            new = replace(word, head=0)
        elif re.search(r"\w", piece):
            new = replace(word, head=top, deprel="compound")
            if piece.isdigit():
                new.upos, new.xpos, new.feats = "NUM", "CD", "NumForm=Digit|NumType=Card"
        else:
            tag = {"-": "HYPH", "/": "SYM", ".": "."}.get(piece, "NFP")
            new = Word(piece, BLANK, "PUNCT", tag, head=top, deprel="punct")
        words.append(replace(new, form=piece, lemma=BLANK, misc=NO_SPACE))
    return words


def varied(found: Iterable[Sentence | None], most: int) -> list[Sentence]:
    counts: Counter[str] = Counter()

    def is_wanted(sentence: Sentence) -> bool:
        counts[lemma := sentence.words[root_of(sentence) - 1].lemma] += 1
        return counts[lemma] <= MOST_PER_VERB

    return list(islice(filter(is_wanted, filter(None, found)), most))


def main(
    parser: Annotated[Path, typer.Option(help="Gives the text its trees.")],
    text: Annotated[list[Path], typer.Option(help="Repeatable.")],
    treebank: Annotated[Path, typer.Option()],
) -> None:
    """Writes the short texts, which the splitter learns from too, and the other sentences."""
    gold = list(map(whole, read(treebank)))
    paragraphs = (p for path in text for p in path.read_text("utf-8").strip().split("\n\n"))
    sentences = gold + list(map(whole, as_sentences(spacy.load(parser).pipe(paragraphs))))
    random.seed(0)
    random.shuffle(sentences)
    homographs = Homographs(sentences)
    found = [clause for sentence in sentences for clause in clauses(sentence)]
    short = varied((report(clause, homographs) for clause in found), REPORTS)
    short += varied(map(headline, reversed(found)), HEADLINES)
    short += varied((h for s in sentences for h in headings(s, homographs)), HEADINGS)
    random.shuffle(short)
    save(short, CORPUS / "en-short.conllu")
    brief, tokenizer = [s for s in sentences if len(s.words) < 20], spacy.blank("en").tokenizer
    edited = varied(map(numbered, brief), NUMBERED)
    edited += varied((with_species(s, homographs) for s in brief), SPECIES)
    edited += filter(None, (with_spacys_tokens(s, tokenizer) for s in gold))
    random.shuffle(edited)
    save(edited, CORPUS / "en-edited.conllu")


if __name__ == "__main__":
    typer.run(main)
