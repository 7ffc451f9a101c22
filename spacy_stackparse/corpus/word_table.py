"""CSV with a row for each word, for pandas and spreadsheets."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ..errors import warn
from .docs import CONFIDENCE_KEYS
from .entities import entity_tags
from .options import Options
from .origin import with_language
from .sentence import BLANK, ENTS, FIELDS, Sentence, Word

_PLACE = ("paragraph", "sent_id", "word_id", "form")
_USUAL = FIELDS[1:7]
_NUMBER = r"[+-][0-9.,]+(?:[eE][+-]?[0-9]+)?%?"
# A spreadsheet would run these as formulas. It leaves a lone sign, a number and what can't be
# a formula alone, such as a dash or the tag -LRB-.
_FORMULA = re.compile(rf"(?!(?:{_NUMBER}|-+|-[LR][RSC]B-)\Z)\s*[=+@-].|[\t\r]", re.DOTALL)
_GUARDED = (
    "Cells that a spreadsheet would run as formulas, such as =A1 or @name, get an apostrophe in "
    "front. The formats conllu, jsonl and spacy keep words exactly."
)


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    """The rows wait on disk, because the last text can still add a column to the header."""
    notice = cache(warn)

    def as_text(value: Any) -> str:
        if not isinstance(value, str):
            return "" if value is None else json.dumps(value, ensure_ascii=False)
        if not _FORMULA.match(value):
            return value
        notice(_GUARDED)
        return "'" + value

    theirs: dict[str, None] = {}
    ours = dict.fromkeys([*_PLACE, *(options.columns or _USUAL)])
    with tempfile.TemporaryFile("w+", encoding="utf-8") as spool:
        for record, words in _sentence_rows(sentences, options):
            theirs.update(dict.fromkeys(record))
            ours.update((name, None) for word in words for name in word)
            spool.write(json.dumps([record, words]) + "\n")
        for name in sorted(theirs.keys() & ours.keys()):
            warn(f"The input's '{name}' is replaced by the analysis's column of that name.")
        kept = sorted((name for name in theirs if name not in ours), key=lambda name: name != "id")
        yield _lines([map(as_text, [*kept, *ours])])
        spool.seek(0)
        for record, words in map(json.loads, spool):
            start = [as_text(record.get(name)) for name in kept]
            yield _lines(start + [as_text(word.get(name)) for name in ours] for word in words)


def _sentence_rows(
    sentences: Iterable[Sentence], options: Options
) -> Iterator[tuple[dict[str, Any], list[dict[str, Any]]]]:
    record: dict[str, Any] = {}
    paragraph, source = 0, None
    for number, sentence in enumerate(sentences, 1):
        opens_document = sentence.opens("doc") or sentence.source != source
        source = sentence.source
        paragraph += opens_document or sentence.opens("par")
        if sentence.record is not None:
            record = sentence.record
        elif opens_document:
            record = {
                "id" if key == "newdoc id" else key.removeprefix("meta::"): value
                for key, value in sentence.metadata()
                if key == "newdoc id" or key.startswith("meta::")
            }
        name = sentence.comment("sent_id") or f"{options.id_prefix}{number}"
        common = {"paragraph": paragraph, "sent_id": name}
        if options.confidence and (confidence := sentence.comment("confidence")):
            common["sentence_confidence"] = confidence
        named = with_language(record, sentence.comment("language"))
        rows = [{"word_id": i} | _cells(w, options) for i, w in enumerate(sentence.words, 1)]
        if sentence.has_entities and not options.columns:
            for row, tag in zip(rows, entity_tags(sentence), strict=True):
                row[ENTS] = "" if tag == BLANK else tag
        yield named, [row | common for row in rows]


def _cells(word: Word, options: Options) -> dict[str, Any]:
    cells = {name: word.get(name) for name in options.columns or _USUAL}
    if not options.columns:
        cells["space_after"] = str(word.spacing() == BLANK)
        cells |= word.extra_tags() | ({"deps": word.deps} if word.deps != BLANK else {})
    if options.confidence:
        misc = word.misc_values()
        cells |= {f"{d}_confidence": misc[k] for d, k in CONFIDENCE_KEYS.items() if k in misc}
    return {name: "" if cell == BLANK else cell for name, cell in cells.items()} | {
        "form": word.form
    }


def _lines(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
