"""Fused forms are a closed class, of which a small treebank lacks some.

rare_fused_forms.tsv, which is model-written, lists them beside a common form whose words attach
in the same way. A word's lemma follows a slash where the treebank may lack the word too.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc

from spacy_stackparse.doc import Part
from spacy_stackparse.pipeline.fused_forms import Table

# For a form and a UPOS, how often it has each lemma and features.
Analyses = dict[tuple[str, str], Counter[tuple[str, str]]]


def analyses_in(docs: Iterable[Doc]) -> Analyses:
    found: Analyses = defaultdict(Counter)
    for word in (word for doc in docs for token in doc for word in token._.words):
        found[word.form.lower(), word.upos][word.lemma, word.feats] += 1
    return found


def in_place_of(part: Part, word: str, analyses: Analyses) -> Part:
    form, _, given = word.partition("/")
    if form == part.form:
        return part
    seen = analyses[form, part.upos]
    lemma, feats = max(seen, key=seen.__getitem__, default=(given or form, ""))
    return part._replace(form=form, lemma=lemma, feats=feats)


def add_rare_forms(table: Table, language: str, docs: Iterable[Doc]) -> None:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["language"] == language]
    analyses = analyses_in(docs) if rows else {}
    for row in rows:
        readings = [r for r, _ in table.get(row["like"], Counter()).most_common() if r.parts]
        for item in row["forms"].split() if readings else ():
            form, words = item.split("=")
            pairs = zip(readings[0].parts, words.split("+"), strict=True)
            parts = tuple(in_place_of(part, word, analyses) for part, word in pairs)
            table.setdefault(form, Counter([readings[0]._replace(parts=parts)]))
