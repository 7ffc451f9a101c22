"""Where the errors are: the breakdowns of Giesbrecht and Evert, and of Zhang et al.

Each is over gold words, so a word that the system tokenised differently counts as wrong.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, stdev
from typing import Any, TypeVar

from ..corpus.sentence import BLANK
from .alignment import ROOT, Alignment, Side, relation
from .measures import is_attached, percent
from .rows import Cases, Row, RowWithCases, named

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

NOT_A_WORD = "(split)"
TOP = 20
_LONGEST_ARC = 8
_LONGEST_SENTENCE = 50


@dataclass(slots=True)
class Outcome:
    """What became of a gold word. None where the gold corpus doesn't say."""

    number: int
    sentence: int
    tag: str | None
    guess: str
    known: bool | None
    relation: str
    arc_length: int
    head_right: bool | None
    arc_right: bool | None

    @property
    def tag_right(self) -> bool | None:
        return None if self.tag is None else self.tag == self.guess


def default_tagset(*sides: Side) -> str:
    """The finest tagset in which the gold corpus and the systems have most words' tags."""
    for tagset in ("xpos", "upos"):
        if all(2 * sum(w.get(tagset) != BLANK for w in s.words) > len(s.words) for s in sides):
            return tagset
    return default_tagset(sides[0]) if len(sides) > 1 else "xpos"


def outcomes(
    alignment: Alignment, tagset: str, known: Container[str] | None, ignore_punct: bool
) -> list[Outcome]:
    gold, found = alignment.gold, []
    for g, (word, head) in enumerate(zip(gold.words, gold.heads, strict=True)):
        s, attached = alignment.system_of.get(g), is_attached(word, ignore_punct)
        found.append(
            Outcome(
                number=g,
                sentence=gold.sentence_of[g],
                tag=None if word.get(tagset) == BLANK else word.get(tagset),
                guess=NOT_A_WORD if s is None else alignment.system.words[s].get(tagset),
                known=None if known is None else word.form in known,
                relation=relation(word),
                arc_length=0 if head is None or head == ROOT else abs(head - g),
                head_right=(s is not None and alignment.same_head(g, s)) if attached else None,
                arc_right=(s is not None and alignment.same_arc(g, s)) if attached else None,
            )
        )
    return found


def share(answers: Iterable[bool | None]) -> float | None:
    counts = Counter(answers)
    return percent(counts[True], counts[True] + counts[False])


def grouped(words: Iterable[Outcome], key: Callable[[Outcome], K]) -> dict[K, list[Outcome]]:
    groups = defaultdict(list)
    for word in words:
        groups[key(word)].append(word)
    return groups


def with_errors(cells: Row, answers: Iterable[tuple[int, bool | None]]) -> Row:
    """The row with its wrong words or, if it has none, the right ones."""
    found = defaultdict(list)
    for word, is_right in answers:
        found[is_right].append(word)
    return RowWithCases(cells, Cases("wrong", found[False]), otherwise=Cases("right", found[True]))


def tagging(words: Sequence[Outcome], coarse: Mapping[str, str] | None = None) -> Row:
    mapped = coarse or {}

    def is_right(word: Outcome) -> bool | None:
        tag, guess = word.tag, word.guess
        return mapped.get(tag, tag) == mapped.get(guess, guess) if tag else None

    cells = {
        "words": sum(word.tag is not None for word in words),
        "accuracy": share(map(is_right, words)),
        "known": share(is_right(word) for word in words if word.known is True),
        "unknown": share(is_right(word) for word in words if word.known is False),
        "unknown_rate": share(not w.known for w in words if w.tag and w.known is not None),
    }
    return with_errors(cells, ((word.number, is_right(word)) for word in words))


def attachment(words: Sequence[Outcome]) -> Row:
    cells = {
        "words": sum(word.head_right is not None for word in words),
        "uas": share(word.head_right for word in words),
        "las": share(word.arc_right for word in words),
    }
    return with_errors(cells, ((word.number, word.arc_right) for word in words))


def by_genre(
    words: Sequence[Outcome], genres: Sequence[str], coarse: Mapping[str, str] | None
) -> list[Row]:
    return [
        with_errors(
            {
                "genre": genre,
                **tagging(group),
                "coarse": tagging(group, coarse)["accuracy"] if coarse else None,
                **attachment(group),
                "words": len(group),
            },
            ((word.number, False not in (word.tag_right, word.arc_right)) for word in group),
        )
        for genre, group in sorted(grouped(words, lambda word: genres[word.sentence]).items())
    ]


def mean_and_deviation(rows: Sequence[Row], columns: Iterable[str]) -> tuple[Row, Row]:
    """Each row counts the same, and the deviation is the sample's."""
    values = {name: [row[name] for row in rows if row[name] is not None] for name in columns}
    return (
        {name: round(mean(v), 2) if v else None for name, v in values.items()},
        {name: round(stdev(v), 2) if len(v) > 1 else None for name, v in values.items()},
    )


def confusions(words: Sequence[Outcome]) -> Counter[tuple[str, str]]:
    return Counter({pair: len(wrong) for pair, wrong in confused_words(words).items()})


def confused_words(words: Sequence[Outcome]) -> dict[tuple[str, str], list[int]]:
    pairs = defaultdict(list)
    for word in words:
        if word.tag and word.tag != word.guess:
            pairs[word.tag, word.guess].append(word.number)
    return pairs


def commonest(groups: Mapping[K, list[T]]) -> list[tuple[K, list[T]]]:
    return sorted(groups.items(), key=lambda item: -len(item[1]))


def confusion_rows(pairs: Mapping[tuple[str, str], list[int]]) -> list[Row]:
    """`pairs` has the words of each gold and predicted label."""
    total = sum(map(len, pairs.values()))
    return [
        RowWithCases(
            {
                "gold": tag,
                "predicted": guess,
                "errors": len(wrong),
                "share_of_errors": percent(len(wrong), total),
            },
            Cases("wrong", wrong),
        )
        for (tag, guess), wrong in commonest(pairs)[:TOP]
    ]


def missed_tags(words: Sequence[Outcome]) -> list[Row]:
    totals = Counter(word.tag for word in words)
    missed = [word for word in words if word.tag_right is False]
    return [
        RowWithCases(
            {
                "tag": tag,
                "words": totals[tag],
                "errors": len(wrong),
                "accuracy": percent(totals[tag] - len(wrong), totals[tag]),
                "share_of_errors": percent(len(wrong), len(missed)),
            },
            Cases("wrong", [word.number for word in wrong]),
        )
        for tag, wrong in commonest(grouped(missed, lambda word: word.tag))[:TOP]
    ]


def sentences_without_error(words: Sequence[Outcome]) -> Row:
    sentences = grouped(words, lambda word: word.sentence)

    def clean(answer: Callable[[Outcome], bool | None]) -> float | None:
        answers = ({answer(word) for word in sentence} - {None} for sentence in sentences.values())
        return share(False not in found for found in answers if found)

    cells = {"tags": clean(lambda word: word.tag_right), "tree": clean(lambda word: word.arc_right)}
    faulty = {word.sentence for word in words if False in (word.tag_right, word.arc_right)}
    right = [number for number in sentences if number not in faulty]
    return RowWithCases(cells, Cases("without an error", right, whole=True))


def attachment_tables(words: Sequence[Outcome]) -> dict[str, list[Row]]:
    lengths = Counter(word.sentence for word in words)
    attached = [word for word in words if word.head_right is not None]
    tagged = [word for word in attached if word.tag is not None]

    def table(name: str, groups: Iterable[tuple[Any, list[Outcome]]]) -> list[Row]:
        return [named(attachment(group), **{name: label}) for label, group in groups]

    by_tagging = grouped(tagged, lambda word: "right" if word.tag_right else "wrong")
    patterns = [
        pattern
        for name in ("right", "wrong")
        for pattern in commonest(
            grouped(by_tagging.get(name, ()), lambda word: f"{word.tag}→{word.guess}")
        )[:TOP]
    ]
    by_arc = grouped(attached, lambda word: min(word.arc_length, _LONGEST_ARC))
    arc_names = {0: "root", _LONGEST_ARC: f"{_LONGEST_ARC}+"}
    by_length = grouped(attached, lambda w: min(lengths[w.sentence] - 1, _LONGEST_SENTENCE) // 10)
    return {
        "by_tagging": table("tag", sorted(by_tagging.items())),
        "by_pattern": table(
            "pattern", sorted(patterns, key=lambda item: item[0].partition("→")[0])
        ),
        "by_relation": table("relation", commonest(grouped(attached, lambda word: word.relation))),
        "by_arc_length": table(
            "length", ((arc_names.get(n, str(n)), by_arc[n]) for n in sorted(by_arc))
        ),
        "by_sentence_length": table(
            "length", ((_length_range(tens), by_length[tens]) for tens in sorted(by_length))
        ),
    }


def _length_range(tens: int) -> str:
    return f"{10 * tens + 1}" + ("+" if 10 * tens >= _LONGEST_SENTENCE else f"-{10 * tens + 10}")
