"""All the scores of one system, as plain data and as tables."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from . import analysis
from .alignment import Alignment
from .analysis import Outcome, Row
from .coarse import coarse_mapping
from .confidence import confidence_scores
from .genres import genres
from .lemmas import lemma_scores
from .measures import absent_from_gold, count_all, f1

GENRE_COLUMNS = ("accuracy", "known", "unknown", "unknown_rate", "coarse", "uas", "las")

_MEASURE_NAMES = {"ufeats": "UFeats", "alltags": "AllTags"} | {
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


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]

    @classmethod
    def of(cls, title: str, rows: Sequence[Row]) -> "Table":
        """Columns without any value are left out."""
        keys = [key for key in rows[0] if any(row.get(key) is not None for row in rows)]
        cells = [[_cell(row.get(key)) for key in keys] for row in rows]
        return cls(title, [display_name(key) for key in keys], cells)


@dataclass
class Report:
    alignment: Alignment
    words: list[Outcome]
    measures: list[str]
    scores: dict[str, Any]  # what `--json` prints

    def tables(self) -> Iterator[Table]:
        scores = self.scores
        yield Table.of(
            "F1 scores",
            [
                {
                    "measure": display_name(name),
                    "score": scores[name],
                    "note": "not in the gold" if name in scores["absent_from_gold"] else None,
                }
                for name in self.measures
                if scores[name] is not None
            ],
        )
        if scores["tagging"]["words"]:
            rows = [{"tags": "fine", **scores["tagging"]}]
            rows += [{"tags": "coarse", **scores["coarse"]}] if scores["coarse"] else []
            yield Table.of(f"Tagging ({scores['tagset']})", rows)
        if scores["lemma_accuracy"]:
            groups = scores["lemma_accuracy"].items()
            yield Table.of("Lemmas", [{"group": name, **row} for name, row in groups if row])
        clean = {k: v for k, v in scores["sentences_without_error"].items() if v is not None}
        if clean:
            yield Table.of("Sentences without an error", [clean])
        if scores["genres"]:
            summary = [{"genre": name, **scores[f"genre_{name}"]} for name in ("mean", "deviation")]
            yield Table.of("By genre", scores["genres"] + summary)
        for key, title in _TITLES.items():
            if scores[key]:
                yield Table.of(title, scores[key])
        if scores["confidence"]:
            rows = [
                {"decision": name, **{k: v for k, v in row.items() if not isinstance(v, list)}}
                for name, row in scores["confidence"].items()
            ]
            yield Table.of("Confidence", rows)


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
    measures = {name: f1(counts) for name, counts in count_all(alignment, ignore_punct).items()}
    scores = {
        **measures,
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
        "confusions": analysis.confusion_pairs(words),
        **analysis.attachment_tables(words),
        "confidence": confidence_scores(alignment, ignore_punct),
    }
    return Report(alignment, words, list(measures), scores)


def display_name(key: str) -> str:
    words = key.replace("_", " ")
    return _MEASURE_NAMES.get(key) or words[0].upper() + words[1:]


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return f"{value:.2f}" if isinstance(value, float) else str(value)
