"""All the scores of one system, as plain data and as tables."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from . import analysis
from .alignment import Alignment
from .analysis import Outcome
from .coarse import coarse_mapping
from .confidence import confidence_scores
from .genres import genres
from .labels import label_scores
from .lemmas import lemma_scores
from .measures import Counts, absent_from_gold, count_all, f1
from .rows import Cases, Row, RowWithCases, cases_of, named

GENRE_COLUMNS = ("accuracy", "known", "unknown", "unknown_rate", "coarse", "uas", "las")

_MEASURE_NAMES = {"ufeats": "UFeats", "alltags": "AllTags", "ents_f": "Entities"} | {
    name: name.upper()
    for name in ("upos", "xpos", "uas", "las", "clas", "mlas", "blex", "elas", "eulas")
}
_TITLES = {
    "lemma_errors": "Lemmas most often missed",
    "missed_tags": "Tags most often missed",
    "confusions": "Confusion pairs",
    "by_tagging": "Attachment of rightly and wrongly tagged words",
    "by_pattern": "Attachment by tagging pattern",
    "by_relation": "Attachment by gold relation",
    "by_arc_length": "Attachment by arc length",
    "by_sentence_length": "Attachment by sentence length",
}
_LABEL_TITLES = {
    "relations": "Relations",
    "relation_confusions": "Relations most often confused",
    "features": "Features",
    "feature_values": "Feature values",
    "lemmas_by_upos": "Lemmas by gold UPOS",
}


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    cases: list[list[Cases]] = field(default_factory=list)  # of each row
    name_columns: int = 1  # how many stand before the numbers

    @classmethod
    def of(cls, title: str, rows: Sequence[Row]) -> "Table":
        """Columns without any value are left out, and those of lists."""
        values = ((key, value) for row in rows for key, value in row.items())
        filled = {key for key, value in values if value is not None and not isinstance(value, list)}
        keys = [key for key in rows[0] if key in filled]
        cells = [[_cell(row.get(key)) for key in keys] for row in rows]
        names = len(list(takewhile(lambda key: isinstance(rows[0].get(key), str), keys)))
        return cls(title, list(map(display_name, keys)), cells, list(map(cases_of, rows)), names)


@dataclass
class Report:
    alignment: Alignment
    words: list[Outcome]
    measures: dict[str, Counts]
    scores: dict[str, Any]  # what `--json` prints

    def summary_tables(self) -> Iterator[Table]:
        """The headline first."""
        scores = self.scores
        yield Table.of(
            "F1 scores", [self._measure(name) for name in self.measures if scores[name] is not None]
        )
        if scores["tagging"]["words"]:
            rows = [named(scores["tagging"], tags="fine")]
            rows += [named(scores["coarse"], tags="coarse")] if scores["coarse"] else []
            yield Table.of(f"Tagging ({scores['tagset']})", rows)
        if scores["lemma_accuracy"]:
            groups = scores["lemma_accuracy"].items()
            yield Table.of("Lemmas", [named(row, group=name) for name, row in groups if row])
        if any(value is not None for value in scores["sentences_without_error"].values()):
            yield Table.of("Sentences without an error", [scores["sentences_without_error"]])
        if scores["genres"]:
            summary = [{"genre": name, **scores[f"genre_{name}"]} for name in ("mean", "deviation")]
            yield Table.of("By genre", scores["genres"] + summary)
        if scores["confidence"]:
            rows = [named(row, decision=name) for name, row in scores["confidence"].items()]
            yield Table.of("Confidence", rows)

    def error_tables(self) -> Iterator[Table]:
        return self._tables(_TITLES)

    def label_tables(self) -> Iterator[Table]:
        """Too long for a terminal."""
        return self._tables(_LABEL_TITLES)

    def _tables(self, titles: dict[str, str]) -> Iterator[Table]:
        return (Table.of(title, self.scores[k]) for k, title in titles.items() if self.scores[k])

    def _measure(self, name: str) -> Row:
        cells = {"measure": display_name(name), "score": self.scores[name], "note": None}
        if name in self.scores["absent_from_gold"]:
            return cells | {"note": "not in the gold"}
        gold, system = self.alignment.gold, self.alignment.system
        if name == "tokens":
            found = set(system.token_spans)
            wrong = {gold.sentence_of[g] for g, span in enumerate(gold.spans) if span not in found}
        elif name == "sentences":
            found = set(system.sentence_spans)
            wrong = {n for n, span in enumerate(gold.sentence_spans) if span not in found}
        else:
            wrong = {n for n, row in enumerate(self.measures[name].tolist()) if len(set(row)) > 1}
        right = Cases("without an error", range(len(gold.sentences)), whole=True)
        return RowWithCases(cells, Cases("with an error", sorted(wrong), True), otherwise=right)


def evaluate(
    alignment: Alignment,
    *,
    tagset: str | None = None,
    known: Container[str] | None = None,
    genre_key: str | None = None,
    coarse: str | None = None,
    ignore_punct: bool = False,
) -> Report:
    tagset = tagset or analysis.default_tagset(alignment.gold, alignment.system)
    words = analysis.outcomes(alignment, tagset, known, ignore_punct)
    mapping = coarse_mapping(coarse, [word.tag for word in words if word.tag])
    sentence_genres = genres(alignment.gold.sentences, genre_key)
    by_genre = analysis.by_genre(words, sentence_genres, mapping) if sentence_genres else []
    genre_mean, genre_deviation = analysis.mean_and_deviation(by_genre, GENRE_COLUMNS)
    measures = count_all(alignment, ignore_punct)
    scores = {
        **{name: f1(counts) for name, counts in measures.items()},
        "absent_from_gold": absent_from_gold(alignment.gold),
        "tagset": tagset,
        "tagging": analysis.tagging(words),
        "coarse": analysis.tagging(words, mapping) if mapping else None,
        **lemma_scores(alignment, known),
        "sentences_without_error": analysis.sentences_without_error(words),
        "genres": by_genre,
        "genre_mean": genre_mean,
        "genre_deviation": genre_deviation,
        "missed_tags": analysis.missed_tags(words),
        "confusions": analysis.confusion_rows(analysis.confused_words(words)),
        **analysis.attachment_tables(words),
        **label_scores(alignment, ignore_punct),
        "confidence": confidence_scores(alignment, ignore_punct),
    }
    return Report(alignment, words, measures, scores)


def display_name(key: str) -> str:
    words = key.replace("_", " ")
    return _MEASURE_NAMES.get(key) or words[0].upper() + words[1:]


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return f"{value:.2f}" if isinstance(value, float) else str(value)
