"""Texts and their languages: taken from a column, or checked against the pipeline's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from spacy.language import Language

from ..corpus.text import Text
from ..errors import InputError, error_at, warn
from ..languages import ANY, LANGUAGES, code_of
from ..ml.guessing import plainly_other
from .in_process import Item, text_of

_FIRST_RECORDS, _SAMPLE_CHARACTERS = 100, 3000
# With this share of its language's stop words, a text needs no closer look.
_USUAL_STOP_WORDS = 0.25


def with_languages(nlp: Language, items: Iterable[Item], column: str) -> Iterator[Item]:
    """A record whose language is blank or unknown is left to the pipeline."""
    if len(known := getattr(nlp.tokenizer, "languages", ())) < 2:
        raise InputError("--lang-column needs a pipeline for several languages. Give --model xx.")
    items = iter(items)
    first = list(islice(items, _FIRST_RECORDS))
    keys = {key.casefold(): key for item in first if isinstance(item, Text) for key in item.meta}
    if first and column.casefold() not in keys:
        cause = f"no record of raw text has a column or key '{column}', which --lang-column names."
        found = f" There are: {', '.join(keys.values())}." if keys else ""
        raise error_at(getattr(first[0], "source", "The input"), 0, cause + found)
    for item in chain(first, items):
        if isinstance(item, Text):
            value = item.meta.get(column) or item.meta.get(keys[column.casefold()])
            code = (code_of(value) if isinstance(value, str) else "") or ANY
            if code not in (*known, ANY):
                cause = f"'{value}' is not one of the pipeline's language codes, and is ignored."
                warn(f"{item.source}: {cause}")
            elif code != ANY:
                item = replace(item, language=code)
        yield item


def noticing_other_language(nlp: Language, items: Iterable[Item]) -> Iterator[Item]:
    """The same items. It judges by the first of them."""
    items, sample = iter(items), ""
    for item in items:
        sample += text_of(item)[:_SAMPLE_CHARACTERS] + "\n"
        yield item
        if len(sample) > _SAMPLE_CHARACTERS:
            break
    own = code_of(nlp.config["system"].get("language") or ANY)
    own, words = code_of(nlp.lang or ANY) if own == ANY else own, sample.lower().split()
    is_usual = sum(w in nlp.Defaults.stop_words for w in words) >= _USUAL_STOP_WORDS * len(words)
    if own != ANY and not is_usual and (other := plainly_other(sample, own)):
        advice = f"--model {other}, or --model xx for any" if other in LANGUAGES else "--model xx"
        warn(f"The text seems to be in '{other}', and the model is for '{own}'. Give {advice}.")
    yield from items
