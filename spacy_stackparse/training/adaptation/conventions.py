"""Telling a user's corrections from typos, and from another treebank's conventions."""

from collections import Counter
from collections.abc import Container, Sequence

from spacy.parts_of_speech import IDS
from spacy.tokens import Doc

from ...corpus.sentence import BLANK, Sentence
from ...errors import warn
from ...syntax.ud_rules import RELATIONS
from .lessons import LEMMA, Lesson

# Typos are few. Another scheme has several labels of its own, on many words and a good share.
_SCHEME_LABELS, _SCHEME_WORDS, _SCHEME_SHARE = 3, 10, 0.05
# With more of the known words differing, a column has other conventions. Treebanks that share
# theirs differ in the lemmas of 2%, and Tweebank and EWT in those of 21%. Features are often wrong.
_MAX_DIFFERING = {LEMMA: 0.1, "feats": 0.5}
_FEW_WORDS = 10


def refuse_typos(
    sentences: Sequence[Sentence], column: str, kind: str, known: Container[str]
) -> None:
    """Stop at a label that neither UD nor the model has. `kind` is "upos" or "deprel"."""
    labels = Counter(word.get(column) for sentence in sentences for word in sentence.words)
    del labels[BLANK]
    odd = Counter({label: count for label, count in labels.items() if not _is_ud(label, kind)})
    many = odd.total() > max(_SCHEME_WORDS, _SCHEME_SHARE * labels.total())
    if (many and len(odd) >= _SCHEME_LABELS) or 2 * odd.total() > labels.total():
        return
    for sentence in sentences:
        for i, word in enumerate(sentence.words):
            if (label := word.get(column)) in odd and label not in known:
                cause = f"UD has no {kind.upper()} '{label}'. Correct it, or give --learn {kind}."
                raise sentence.error(i, cause)


def leave_out_other_conventions(
    lesson: Lesson,
    golds: Sequence[Doc],
    owns: Sequence[Doc],
    known: Container[str],
    trusted: Container[str],
) -> None:
    """Only `known` words with the right UPOS count, once each: the pipeline seldom errs there."""
    docs = zip(golds, owns, strict=True)
    pairs = [pair for gold, own in docs for pair in zip(gold, own, strict=True)]
    pairs = [(a, b) for a, b in pairs if a.lower_ in known and a.pos in (0, b.pos)]
    forms = {token.lower for token, _ in pairs}
    for column in [c for c in _MAX_DIFFERING if c in lesson.taught and c not in trusted]:
        changes: Counter[tuple[str, str, str]] = Counter()
        for pair in pairs:
            given, ours = (t.lemma_ if column == LEMMA else str(t.morph) for t in pair)
            if given and ours and given != ours:
                changes[pair[0].lower_, given, ours] += 1
        differing = {form for form, _, _ in changes}
        if len(differing) > max(_FEW_WORDS, _MAX_DIFFERING[column] * len(forms)):
            del lesson.taught[column]
            shown = "; ".join(f"'{f}' has {a}, not {b}" for (f, a, b), _ in changes.most_common(3))
            warn(
                f"Leaving out the {column.upper()} column of {lesson.sentences[0].source}: it has "
                f"other conventions than the model ({shown}). To learn it, give --learn {column}."
            )


def _is_ud(label: str, kind: str) -> bool:
    return label in IDS if kind == "upos" else label.partition(":")[0] in RELATIONS
