"""The sentence that every format is read into and written from. It has CoNLL-U's fields."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError, error_at

BLANK = "_"
NO_SPACE = "SpaceAfter=No"
FIELDS = ("form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
# The column of the entities' tags, and its key in MISC.
ENTS, ENTITY_KEY = "ents", "NE"

_TAG_IN_MISC = re.compile(r"(?:^|\|)Tag\[([^\]|]+)\]=([^|]+)")
_SENTENCE_END = re.compile(r"[.!?…。！？]+")
_CLOSING = re.compile(r"""[.!?…。！？)\]”’»」』）]+""")


@dataclass(slots=True)
class Word:
    """A field that is not annotated is BLANK, or None for the head."""

    form: str
    lemma: str = BLANK
    upos: str = BLANK
    xpos: str = BLANK
    feats: str = BLANK
    head: int | None = None
    deprel: str = BLANK
    deps: str = BLANK
    misc: str = BLANK

    def get(self, name: str) -> str:
        """A field as text. Any other name is a tagset, whose tags are kept in MISC."""
        if name == "head":
            return BLANK if self.head is None else str(self.head)
        if name == ENTS:
            return self.misc_values().get(ENTITY_KEY, "O").replace(r"\p", "|")
        return getattr(self, name) if name in FIELDS else self.extra_tags().get(name, BLANK)

    def set_tag(self, tagset: str, tag: str) -> None:
        if tagset in FIELDS:
            setattr(self, tagset, tag)
        elif tag != ("O" if tagset == ENTS else BLANK):
            key = ENTITY_KEY if tagset == ENTS else f"Tag[{tagset}]"
            self.set_misc(key, tag.replace("|", r"\p"))

    def extra_tags(self) -> dict[str, str]:
        found = _TAG_IN_MISC.findall(self.misc) if "Tag[" in self.misc else ()
        return {name: tag.replace(r"\p", "|") for name, tag in found}

    def arcs(self) -> list[tuple[int, str]]:
        """The heads and relations in DEPS, other than those of empty nodes."""
        arcs = (arc.partition(":") for arc in self.deps.split("|"))
        return [(int(head), relation) for head, _, relation in arcs if head.isdecimal()]

    def set_arcs(self, arcs: Iterable[tuple[int, str]]) -> None:
        self.deps = "|".join(f"{head}:{relation}" for head, relation in sorted(arcs)) or BLANK

    def spacing(self) -> str:
        """MISC with nothing but what it says of the following space."""
        return NO_SPACE if NO_SPACE in self.misc.split("|") else BLANK

    def misc_values(self) -> dict[str, str]:
        items = (item.partition("=") for item in self.misc.split("|"))
        return {key: value for key, equals, value in items if equals}

    def take_predictions(self, other: "Word") -> None:
        """Copy the extra tags and the confidences in another word's MISC."""
        for key, value in other.misc_values().items():
            if key not in ("SpaceAfter", ENTITY_KEY):
                self.set_misc(key, value)

    def drop_misc(self, *starts: str) -> None:
        """Remove the items that start so."""
        if self.misc != BLANK:
            kept = (item for item in self.misc.split("|") if not item.startswith(starts))
            self.misc = "|".join(kept) or BLANK

    def set_misc(self, key: str, value: str) -> None:
        items = [] if self.misc == BLANK else self.misc.split("|")
        keys = [item.partition("=")[0] for item in items]
        at = keys.index(key) if key in keys else len(items)
        items[at : at + 1] = [f"{key}={value}"]
        self.misc = "|".join(items)


@dataclass(slots=True)
class Multiword:
    """A written token that stands for `words[start:end]`."""

    start: int
    end: int
    form: str
    misc: str = BLANK
    middle: str = "\t".join(BLANK * 7)  # the columns between FORM and MISC


@dataclass(slots=True)
class Sentence:
    words: list[Word]
    comments: list[str] = field(default_factory=list)  # whole lines, with their "#"
    multiwords: list[Multiword] = field(default_factory=list)
    empty_nodes: list[tuple[int, str]] = field(default_factory=list)  # words before it, and line
    # Read from CoNLL-U, so a writer adds no comments.
    from_conllu: bool = False
    # False for a run of words in which the file marks no sentences.
    segmented: bool = True
    # A vertical file's own lines: for each word, and the others with the number of words before.
    rows: list[str] = field(default_factory=list)
    markup: list[tuple[int, str]] = field(default_factory=list)
    source: str = field(default="", compare=False)
    lines: Sequence[int] = field(default=(), compare=False)  # of each word
    # From raw text with markup, which `markup` then holds, and whether <s> lines are among it.
    from_markup: bool = False
    has_s_lines: bool = False
    # The id and the other keys or columns of the text that it is from.
    record: dict[str, Any] | None = field(default=None, compare=False)
    # Whether its entities are annotated, even if there are none.
    has_entities: bool = field(default=False, compare=False)

    def error(self, word: int, cause: str) -> InputError:
        return error_at(self.source, self.lines[word] if self.lines else 0, cause)

    def name(self) -> str:
        sent_id = self.comment("sent_id")
        return f"sentence {sent_id}" if sent_id else f"the sentence '{self.text()[:60]}'"

    def comment(self, key: str) -> str | None:
        return next((value for name, value in self.metadata() if name == key), None)

    def metadata(self) -> Iterator[tuple[str, str]]:
        for line in self.comments:
            key, _, value = line[1:].partition("=")
            yield key.strip(), value.strip()

    def opens(self, unit: str) -> bool:
        """Whether it is the first of a "doc" or a "par"."""
        return any(key in (f"new{unit}", f"new{unit} id") for key, _ in self.metadata())

    def tokens(self) -> Iterator[tuple[int, int, str, bool]]:
        """The written tokens: their range of words, their form, and whether a space follows."""
        multiwords = {multiword.start: multiword for multiword in self.multiwords}
        start = 0
        while start < len(self.words):
            token: Multiword | Word = multiwords.get(start) or self.words[start]
            end = token.end if isinstance(token, Multiword) else start + 1
            spaced = NO_SPACE not in token.misc or NO_SPACE not in token.misc.split("|")
            yield start, end, token.form, spaced
            start = end

    def text(self) -> str:
        return "".join(form + " " * spaced for *_, form, spaced in self.tokens()).removesuffix(" ")

    def check_heads(self) -> None:
        for i, word in enumerate(self.words):
            if word.head is not None and word.head > len(self.words):
                cause = f"head {word.head} is outside the sentence of {len(self.words)} words."
                raise self.error(i, cause)
        reached_from = [0] * (len(self.words) + 1)
        for first in range(1, len(self.words) + 1):
            at: int | None = first
            while at and not reached_from[at]:
                reached_from[at] = first
                at = self.words[at - 1].head
            if at and reached_from[at] == first:
                cycle = [at]
                while (head := self.words[cycle[-1] - 1].head or at) != at:
                    cycle.append(head)
                listed = ", ".join(f"'{self.words[n - 1].form}' ({n})" for n in cycle[:10])
                raise self.error(at - 1, f"the heads of {self.name()} form a cycle: {listed}.")

    def split(self, starts: Iterable[int]) -> list["Sentence"]:
        """Cut a run of words without trees before each of these words."""
        bounds = sorted({0, *starts, len(self.words)})
        return [
            Sentence(
                self.words[start:end],
                self.comments if start == 0 else [],
                segmented=self.segmented,
                rows=self.rows[start:end],
                markup=[
                    (at - start, line)
                    for at, line in self.markup
                    if start <= at < end or at == end == len(self.words)
                ],
                source=self.source,
                lines=self.lines[start:end],
                has_entities=self.has_entities,
            )
            for start, end in zip(bounds, bounds[1:], strict=False)
        ]

    def split_at_punctuation(self) -> list["Sentence"]:
        """Sentences by rule, for where no model is at hand."""
        starts, ended = [], False
        for i, word in enumerate(self.words):
            if ended and not _CLOSING.fullmatch(word.form):
                starts.append(i)
                ended = False
            ended = ended or ends_sentence(word.form)
        return self.split(starts)


def ends_sentence(form: str) -> bool:
    return bool(_SENTENCE_END.fullmatch(form))


def parse_head(cell: str, source: str, line: int) -> int | None:
    if cell == BLANK:
        return None
    if not (cell.isascii() and cell.isdigit() and len(cell) < 10):
        raise error_at(source, line, f"the head must be a word's number, 0 or _, not '{cell}'.")
    return int(cell)


def passages(sentences: Iterable[Sentence], size: int = 10) -> Iterator[list[Sentence]]:
    """The sentences of each Doc: a paragraph's, but at least two so that a splitter can learn."""
    passage: list[Sentence] = []
    for sentence in sentences:
        if passage and (
            len(passage) >= size
            or sentence.source != passage[0].source
            or (len(passage) > 1 and (sentence.opens("par") or sentence.opens("doc")))
        ):
            yield passage
            passage = []
        passage.append(sentence)
    if passage:
        yield passage
