"""Getting the sentences to score: from a pipeline, or from another tool's file."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from spacy.language import Language

from ..batch.in_process import Item, annotate, extra_tagsets
from ..corpus.multiwords import as_tokens, spelling_of
from ..corpus.sentence import BLANK, Sentence, Word
from ..corpus.streams import Corpus, as_sentences
from ..corpus.text import Text
from ..corpus.vertical import names_its_columns
from ..doc import TREEBANK_TAGSETS
from ..errors import InputError
from ..pipeline.roles import KnowsWords

_SENTENCES_PER_PARAGRAPH = 10


def read_gold(corpus: Corpus) -> list[Sentence]:
    sentences = _read_tagged(corpus)
    if not sentences:
        raise InputError(f"The corpus {corpus.argument} is empty: it has no sentences.")
    return sentences


def as_trained(nlp: Language, gold: Iterable[Sentence]) -> list[Sentence]:
    """With fused forms as one word, for an earlier release's pipeline that knows no others."""
    merges = nlp.config["nlp"]["tokenizer"].get("multiword_tokens") == "merged"
    if not merges or "stack_words" in nlp.pipe_factories.values():
        return list(gold)
    return [as_tokens(sentence)[0] for sentence in gold]


def read_output(corpus: Corpus, gold: Sequence[Sentence]) -> list[Sentence]:
    """A system's file. It is refused where the wrong column would be scored."""
    tagset, column = corpus.options.tagset, corpus.options.tag_column
    if column is None and not any(format.single_tag for _, format in corpus.files):
        corpus = replace(corpus, options=replace(corpus.options, tagset=None))
    output = _read_tagged(corpus)
    if tagset and all(word.get(tagset) == BLANK for s in output for word in s.words):
        raise InputError(
            f"{corpus.argument} has no tags of '{tagset}'. If a column holds them, name it with "
            "--system-column."
        )
    rows, gold_rows = ([row for s in side for row in s.rows] for side in (output, gold))
    if column is None and rows and len(rows) == len(gold_rows) and not names_its_columns(output[0]):
        if all(row.startswith(old + "\t") for row, old in zip(rows, gold_rows, strict=True)):
            first = gold_rows[0].count("\t") + 2
            raise InputError(
                f"{corpus.argument} repeats the gold columns and adds its own. Say which holds "
                f"its tags, as in --system-column {first}."
            )
    return output


def _read_tagged(corpus: Corpus) -> list[Sentence]:
    corpus.refuse_raw_text()
    return list(corpus.sentences())


def predict(
    nlp: Language, gold: Sequence[Sentence], raw: bool, tagset: str | None = None
) -> Iterator[Sentence]:
    """From the gold words and sentences or, if `raw`, from the text alone."""
    heads = [*TREEBANK_TAGSETS, *extra_tagsets(nlp)]
    if tagset is not None and tagset not in heads:
        raise InputError(f"The model has no tagset '{tagset}'. It has: {', '.join(heads)}.")
    items: Iterable[Item] = paragraphs(gold) if raw else map(_words_only, gold)
    found = as_sentences(annotate(nlp, items, confidence=True), confidence=True)
    if raw and not any(s.multiwords or any(w.head is not None for w in s.words) for s in gold):
        # A corpus of tags alone, such as EmpiriST, has "zum" as it is written.
        return (as_tokens(sentence, spelling_of(nlp))[0] for sentence in found)
    return found


def paragraphs(sentences: Sequence[Sentence]) -> list[Text]:
    """The running text: ten sentences a paragraph where the corpus marks none."""
    marked = any(sentence.opens("par") for sentence in sentences)
    groups: list[list[Sentence]] = []
    for i, sentence in enumerate(sentences):
        opens = sentence.opens("par") or sentence.opens("doc")
        if not groups or (opens if marked else i % _SENTENCES_PER_PARAGRAPH == 0):
            groups.append([])
        groups[-1].append(sentence)
    return [
        Text(" ".join(map(_text, group)), group[0].source, next(iter(group[0].lines), 0))
        for group in groups
    ]


def known_words(nlp: Language | None, train: Corpus | None) -> Container[str] | None:
    """The training corpus's forms, or else the words that the pipeline has learned."""
    if train is not None:
        return {word.form for sentence in train.sentences() for word in sentence.words}
    components: Iterator[Any] = (component for _, component in (nlp.pipeline if nlp else ()))
    return next((c.known_words for c in components if isinstance(c, KnowsWords)), None)


def _text(sentence: Sentence) -> str:
    """The `text` comment has the exact spacing, unless it disagrees with the words."""
    written, spelled = sentence.comment("text") or "", sentence.text()
    return written if "".join(written.split()) == "".join(spelled.split()) else spelled


def _words_only(sentence: Sentence) -> Sentence:
    words = [Word(word.form, misc=word.spacing()) for word in sentence.words]
    return Sentence(
        words, multiwords=sentence.multiwords, source=sentence.source, lines=sentence.lines
    )
