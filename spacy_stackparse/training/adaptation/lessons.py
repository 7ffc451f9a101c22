"""What a user's corpus teaches: which of its columns, and to which tagsets."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from spacy.language import Language
from spacy.tokens import Doc

from ...corpus.docs import sentences_to_doc
from ...corpus.multiwords import spelling_of
from ...corpus.sentence import BLANK, ENTS, Sentence, Word, passages
from ...corpus.tagsets import mostly_among
from ...errors import InputError, warn

LEMMA, TREE = "lemma", "head"
# Small Docs fill a small batch evenly.
SENTENCES_PER_DOC = 4
# With nothing else to go by, a column must fit a tagset closely to be taken for it.
_SHARE_OF_A_SOLE_COLUMN = 0.95
# Of two tagsets that fit about as well, XPOS is the one that the pipeline writes there.
_LEAD_OF_THE_WRITTEN_TAGSET = 0.05


@dataclass
class Tagsets:
    known: Mapping[str, Collection[str]]
    written: str  # the one that the pipeline writes as XPOS

    def of_xpos(self, tags: Sequence[str]) -> str:
        """The tagset that these are in or, if none, the one that they would replace."""
        fitting = [name for name in self.known if self.share(name, tags) > 0.5]
        lead = {self.written: _LEAD_OF_THE_WRITTEN_TAGSET}
        return max(
            fitting, key=lambda n: self.share(n, tags) + lead.get(n, 0), default=self.written
        )

    def share(self, name: str, tags: Sequence[str]) -> float:
        return sum(map(set(self.known.get(name, ())).__contains__, tags)) / len(tags)

    def is_foreign(self, name: str, tags: Sequence[str]) -> bool:
        known = set(self.known.get(name, ()))
        return name != "feats" and bool(known) and not mostly_among(tags, known)


@dataclass
class Lesson:
    sentences: Sequence[Sentence]
    taught: dict[str, str]  # from a column to a tagset, LEMMA, TREE or ENTS
    is_treebank: bool = False  # whether its tokens are to be learned too

    @classmethod
    def of_trees(
        cls,
        sentences: Sequence[Sentence],
        tagsets: Tagsets,
        name: str | None,
        ignored: Collection[str],
    ) -> "Lesson":
        """All that the corpus has. `name` is what the user calls the tagset of its XPOS."""
        ignored = [TREE if column == "deprel" else column for column in ignored]
        columns = [column for column in filled_columns(sentences) if column not in ignored]
        if name in columns and name not in ("upos", "xpos", "feats"):
            columns = [column for column in columns if column != "xpos"]
        lesson = cls(sentences, {}, is_treebank=True)
        for column in columns:
            lesson._take(column, tagsets, is_named=column == name)
        return lesson

    @classmethod
    def of_tags(cls, sentences: Sequence[Sentence], tagsets: Tagsets, name: str | None) -> "Lesson":
        wanted = [name] if name else ["upos", "xpos", "feats", ENTS]
        if not (columns := [column for column in filled_columns(sentences) if column in wanted]):
            raise InputError("The tagged corpus has no tags.")
        if columns == ["xpos"] and not name:
            tags = _cells(sentences, "xpos")
            if tagsets.share(tagsets.of_xpos(tags), tags) < _SHARE_OF_A_SOLE_COLUMN:
                raise InputError(
                    "The tagged corpus isn't in any of the model's tagsets. "
                    "Name its own with --tagset NAME. If its tags are entities, write iob:FILE."
                )
        lesson = cls(sentences, {})
        for column in columns:
            lesson._take(column, tagsets, is_named=bool(name))
        return lesson

    @classmethod
    def of_dev(cls, sentences: Sequence[Sentence], tagsets: Tagsets) -> "Lesson":
        """The columns that the pipeline can be judged by."""
        taught = {}
        for column in filled_columns(sentences):
            tags = _cells(sentences, column)
            name = tagsets.of_xpos(tags) if column == "xpos" else column
            fits = name in tagsets.known and not tagsets.is_foreign(name, tags)
            if fits or name in (LEMMA, TREE, ENTS):
                taught[column] = name
        return cls(sentences, taught)

    @property
    def words(self) -> int:
        return sum(len(sentence.words) for sentence in self.sentences)

    def annotated(self) -> list[Sentence]:
        """With each column under the name of what it teaches, and no other annotation."""
        # A file that the pipeline wrote can have one tagset twice. Users correct it in XPOS,
        # unless it is UPOS. The later column wins.
        columns = sorted(self.taught, key=lambda column: (column == "upos", column == "xpos"))
        return [replace(s, words=[self._word(w, columns) for w in s.words]) for s in self.sentences]

    def docs(self, nlp: Language) -> list[Doc]:
        groups = passages(self.annotated(), SENTENCES_PER_DOC)
        return [sentences_to_doc(nlp.vocab, group, False, spelling_of(nlp)) for group in groups]

    def _word(self, old: Word, columns: Sequence[str]) -> Word:
        word = Word(old.form, misc=old.spacing())
        for column in columns:
            if column == TREE:
                word.head, word.deprel = old.head, old.deprel
            else:
                word.set_tag(self.taught[column], old.get(column))
        return word

    def _take(self, column: str, tagsets: Tagsets, is_named: bool) -> None:
        tags = _cells(self.sentences, column)
        name = tagsets.of_xpos(tags) if column == "xpos" and not is_named else column
        if not tagsets.is_foreign(name, tags):
            self.taught[column] = name
        elif is_named:
            raise InputError(
                f"Most of the corpus's tags aren't among the model's for '{name}'. "
                "Give them a new name with --tagset."
            )
        else:
            foreign = [tag for tag in dict.fromkeys(tags) if tag not in tagsets.known[name]]
            hint = " To learn it, name it with --tagset NAME." if column == "xpos" else ""
            warn(
                f"Leaving out the {column.upper()} column of {self.sentences[0].source}: it is in "
                f"another tagset than the model's, with {' '.join(foreign[:4])}.{hint}"
            )


def filled_columns(sentences: Sequence[Sentence]) -> list[str]:
    """A column of nothing but _ wasn't annotated. In FEATS it doesn't mean "no features"."""
    words = [word for sentence in sentences for word in sentence.words]
    names = [LEMMA, "upos", "xpos", "feats", TREE]
    extra = sorted({name for word in words for name in word.extra_tags()})
    extra += [ENTS] * any(sentence.has_entities for sentence in sentences)
    return [name for name in names if any(word.get(name) != BLANK for word in words)] + extra


def _cells(sentences: Sequence[Sentence], column: str) -> list[str]:
    return [cell for s in sentences for word in s.words if (cell := word.get(column)) != BLANK]
