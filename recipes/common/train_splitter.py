"""Make a pipeline of only a tokenizer and a sentence splitter."""

import random
import re
import string
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import spacy
import srsly
import typer
from corpora import MAYBE_END, held_out, letters
from spacy.attrs import ORTH, POS, SENT_START, SPACY
from spacy.language import Language
from spacy.symbols import NOUN, PROPN
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.util import fix_random_seed
from thinc.api import Adam

from spacy_stackparse.ml.spelling import normalise
from spacy_stackparse.tokenizer.usage import usage_of
from spacy_stackparse.training.data import augmenters
from spacy_stackparse.training.data.posts import social_posts
from spacy_stackparse.training.data.readers import create_reader, make_example
from spacy_stackparse.training.schedules import warmup_decay

OPENS, UNKNOWN, CONTINUES = 1, 0, -1
END = re.compile(r"""\w[)"']*[.!?](?P<closers>[)"'«»]*) $""")
START = re.compile(r"""["'»«(]*(?P<word>\w*)""")
# The texts in which words are counted, at most.
SAMPLE = 12_000
BATCH_WORDS = 2000
# How many sentences a text has. A third are alone, as requests and headlines are.
LENGTHS = (1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 8)
TRANSCRIPT_LENGTHS = (1, 1, 1, 2, 2, 3, 4, 5, 6, 8)
# What a transcript lacks, unless it stands inside a word.
MARKS = '.,;:!?"“”()[]—–-…'
# The shares of the texts that are headlines or the like, and that get a letter with a period.
SHORT_SHARE, LETTER_SHARE = 0.1, 0.1
QUOTE_STYLES = ("»«", "«»", "''", ("``", "''"))


def from_sentences(nlp: Language, sentences: Iterable[str]) -> Doc:
    docs = [nlp.make_doc(normalise(" ".join(text.split()))) for text in sentences]
    starts = [OPENS if token.i == 0 else CONTINUES for doc in docs for token in doc]
    return _with_starts(Doc.from_docs(docs, attrs=["ORTH"], exclude=["user_data"]), starts)


def from_prose(nlp: Language, text: str) -> Doc:
    """In edited prose, no sentence ends without a mark. Doubtful marks are left unknown."""
    text = normalise(" ".join(text.replace("``", '"').replace("''", '"').split()))
    doc, openers = nlp.make_doc(text), usage_of(nlp.lang).openers
    text, starts = doc.text, [OPENS]
    for previous, token in pairwise(doc):
        before = text[max(0, token.idx - 8) : token.idx]
        word = START.match(text, token.idx)["word"]  # type: ignore[index]
        is_opener = word[:1].isupper() and word.lower() in openers
        if not MAYBE_END.search(before) or not (word[:1].isupper() or word[:1].isdigit()):
            starts.append(CONTINUES)
        elif len(previous) > 1 and previous.text[-2].isalnum():
            # An abbreviation, an initial or an ordinal.
            starts.append(OPENS if is_opener else CONTINUES)
        elif (end := END.search(before)) and (is_opener or not end["closers"] or "." in end[0]):
            starts.append(OPENS if word[0].isupper() else UNKNOWN)
        else:
            starts.append(UNKNOWN if previous.whitespace_ else CONTINUES)
    return _with_starts(doc, starts)


def _with_starts(doc: Doc, starts: list[int]) -> Doc:
    doc.user_data.clear()
    return doc.from_array([SENT_START], np.array(starts).astype(np.uint64))


def known_boundaries(nlp: Language, passages: Path) -> Iterator[Doc]:
    """Without the passages that share a sentence with a dev or test file."""
    seen = {key for key in held_out(nlp.lang) if len(key) > 20}
    for passage in srsly.read_jsonl(passages):
        if "prose" in passage:
            doc = from_prose(nlp, passage["prose"])
        else:
            doc = from_sentences(nlp, passage["sentences"])
        if seen.isdisjoint(map(letters, _sentences(doc))):
            yield doc


def _sentences(doc: Doc) -> Iterator[str]:
    text, starts = doc.text, np.flatnonzero(doc.to_array(SENT_START) == OPENS).tolist()
    return (text[a:b] for a, b in pairwise([*(doc[i].idx for i in starts), len(text)]))


def excerpt(doc: Doc, first: int, count: int) -> Doc:
    """`count` sentences from the token `first` on, with only what a splitter learns from."""
    values = doc.to_array([ORTH, SPACY, SENT_START, POS])[first:]
    ends = np.flatnonzero(values[:, 2] == OPENS)[count : count + 1]
    values = values[: ends[0]] if len(ends) else values
    words = [doc.vocab.strings[orth] for orth in values[:, 0].tolist()]
    if random.random() < 0.2:
        style, quotes = random.choice(QUOTE_STYLES), [i for i, w in enumerate(words) if w == '"']
        for i in quotes:
            words[i] = style[int(values[i, 1] or i + 1 == len(words) or not words[i + 1].isalnum())]
    new = Doc(doc.vocab, words, values[:, 1].astype(bool).tolist())
    return new.from_array([SENT_START, POS], values[:, 2:].copy())


def openings(docs: list[Doc]) -> list[tuple[Doc, int]]:
    return [
        (doc, i) for doc in docs for i in np.flatnonzero(doc.to_array(SENT_START) == OPENS).tolist()
    ]


class Row(NamedTuple):
    form: str
    spaced: bool
    start: int
    word_class: int


def rows_of(doc: Doc) -> list[Row]:
    starts = doc.to_array(SENT_START).astype(np.int64).tolist()
    return [Row(t.text, bool(t.whitespace_), starts[t.i], t.pos) for t in doc]


def doc_of(nlp: Language, rows: list[Row]) -> Doc:
    forms, spaces, *values = zip(*rows, strict=True)
    doc = Doc(nlp.vocab, list(forms), list(spaces))
    return doc.from_array([SENT_START, POS], np.array(values).T.astype(np.uint64).copy())


def transcribed(rows: list[Row]) -> list[Row]:
    """Without punctuation, and mostly without capitals, as speech recognition and chat have it."""
    kept: list[Row] = []
    start, keeps_names = CONTINUES, random.random() < 0.2
    for row, previous in zip(rows, [None, *rows], strict=False):
        start = max(start, row.start)
        is_inside = row.form == "-" and previous and not previous.spaced and not row.spaced
        if form := row.form if is_inside else row.form.strip(MARKS):
            is_name = keeps_names and (row.word_class == PROPN or form == "I")
            kept.append(row._replace(form=form if is_name else form.lower(), start=start))
            start = CONTINUES
        elif kept:
            kept[-1] = kept[-1]._replace(spaced=True)
    return kept or rows


def with_letters(rows: list[Row]) -> list[Row]:
    """A noun's label ends its sentence, as in "protein K.", and a name's initial doesn't."""
    rows = list(rows)
    for i in range(1, len(rows) - 1):
        before, row, after = rows[i - 1 : i + 2]
        letter = row._replace(form=random.choice(string.ascii_uppercase) + ".", word_class=PROPN)
        is_last = row.form == "." and after.start == OPENS
        if (
            is_last
            and before.word_class == NOUN
            and before.form.islower()
            and before.form[-1] != "s"
        ):
            rows[i - 1 : i + 1] = before._replace(spaced=True), letter
        elif before.word_class != PROPN == row.word_class == after.word_class and row.spaced:
            rows[i] = letter if random.random() < 0.3 else row
    return rows


def examples(
    nlp: Language,
    treebank: list[Doc],
    other: list[Doc],
    share: float,
    short: list[Doc],
    transcripts: float,
) -> Iterator[Example]:
    faults = [
        augmenters.lower_case(0.1),
        augmenters.upper_case(0.01),
        augmenters.title_case(0.02),
        augmenters.varied_punctuation(0.05),
        augmenters.web_tokens(0.03),
        augmenters.no_final_punctuation(0.05),
    ]
    # A sentence that stands alone often has no final mark.
    unended, posts = augmenters.no_final_punctuation(0.2, 1.0), social_posts(1.0)
    in_treebank, in_other, in_short = map(openings, (treebank, other, short))
    while True:
        place = random.choice(in_treebank if random.random() < share else in_other)
        if random.random() < transcripts:
            rows = rows_of(excerpt(*place, random.choice(TRANSCRIPT_LENGTHS)))
            yield make_example(doc_of(nlp, transcribed(rows)))
            continue
        if random.random() < 0.04 * share and nlp.lang == "en":
            (example,) = posts(nlp, make_example(random.choice(treebank)))
        elif short and random.random() < SHORT_SHARE:
            example = make_example(excerpt(*random.choice(in_short), 1))
        else:
            doc = excerpt(*place, random.choice(LENGTHS))
            if nlp.lang == "en" and random.random() < LETTER_SHARE:
                doc = doc_of(nlp, with_letters(rows_of(doc)))
            example = make_example(doc)
        is_alone = (example.reference.to_array(SENT_START) == OPENS).sum() == 1
        for augment in [*faults, unended] if is_alone else faults:
            (example,) = augment(nlp, example)
        yield example


def add_word_classes(tagger: Language, docs: list[Doc]) -> None:
    copies = (
        Doc(tagger.vocab, [t.text for t in doc]).from_array([SENT_START], doc.to_array(SENT_START))
        for doc in docs
    )
    for doc, tagged in zip(docs, tagger.pipe(copies), strict=True):
        doc.from_array([POS], tagged.to_array(POS))


def fit(nlp: Language, stream: Iterator[Example], steps: int, words: int) -> None:
    """Train the pipeline's splitter. The commonest `words` get an embedding."""
    sample = list(islice(stream, min(SAMPLE, 10 * steps)))
    splitter: Any = nlp.get_pipe("stack_splitter")
    splitter.initialize(lambda: sample, nlp=nlp, vocabulary_size=words)
    rates: Any = warmup_decay(0.008, steps, 50)
    optimizer = Adam(rates, beta2=0.95, L2=0.01, grad_clip=5.0, use_averages=False)
    losses: dict[str, float] = {}
    batches = minibatch_by_words(stream, BATCH_WORDS, tolerance=0.1)
    for step, batch in enumerate(islice(batches, steps), 1):
        splitter.update(batch, drop=0.15, sgd=optimizer, losses=losses)
        optimizer.step_schedules()
        if step % 250 == 0:
            print(f"Step {step}: loss {losses.pop(splitter.name):.0f}", flush=True)


def blank_like(model: Language) -> Language:
    """A pipeline with the other's tokenizer, and an untrained splitter of the same size."""
    nlp = spacy.blank(model.lang, config={"nlp": {"tokenizer": model.config["nlp"]["tokenizer"]}})
    nlp.tokenizer.from_bytes(model.tokenizer.to_bytes(exclude=["vocab"]))
    settings = dict(model.get_pipe_config("stack_splitter"))
    nlp.add_pipe(settings.pop("factory"), config=settings)
    return nlp


def docs_in(nlp: Language, treebanks: list[Path]) -> list[Doc]:
    return [example.reference for path in treebanks for example in create_reader(path)(nlp)]


def main(
    network: Annotated[Path, typer.Argument(help="Gives the tokenizer, and word classes.")],
    out: Path,
    treebank: Annotated[list[Path], typer.Option(help="Repeatable.")],
    passages: Annotated[Path, typer.Option(help="Edited text, from a recipe's prepare.py.")],
    treebank_share: Annotated[float, typer.Option(help="How many of the texts are from it.")],
    words: Annotated[int, typer.Option(help="How many have an embedding.")],
    steps: Annotated[int, typer.Option()],
    short: Annotated[
        list[Path] | None, typer.Option(help="Trees of texts that stand alone. Repeatable.")
    ] = None,
    transcripts: Annotated[float, typer.Option(help="How many lose all punctuation.")] = 0,
) -> None:
    """The splitter learns from excerpts of both corpora, and learns word classes on the side."""
    tagger = spacy.load(network, enable=["stack_encoder", "stack_tagger"])
    nlp = blank_like(tagger)
    edited = list(known_boundaries(nlp, passages))
    add_word_classes(tagger, edited)
    fix_random_seed(0)
    gold, alone = (docs_in(nlp, paths) for paths in (treebank, short or []))
    fit(nlp, examples(nlp, gold, edited, treebank_share, alone, transcripts), steps, words)
    nlp.to_disk(out)


if __name__ == "__main__":
    typer.run(main)
