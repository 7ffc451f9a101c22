"""Where in a sentence a named tagset's tags are, and what such a name may be."""

import re
from collections.abc import Container, Iterable

from ..doc import TREEBANK_TAGSETS
from ..errors import InputError
from .formats import Format
from .options import Options
from .sentence import BLANK, FIELDS, Sentence

_TREEBANK_COLUMNS = {4: "upos", 5: "xpos"}


def standard_name(tagset: str) -> str:
    """UPOS and XPOS are usually written in capitals."""
    return tagset.lower() if tagset.lower() in FIELDS else tagset


def check_name(tagset: str, builtin: Container[str] = TREEBANK_TAGSETS) -> None:
    taken = tagset in FIELDS and tagset not in builtin
    if taken or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", tagset):
        raise InputError(
            f"'{tagset}' can't name a tagset. Use letters, digits, - and _, starting with a "
            "letter, and not the name of another CoNLL-U column."
        )


def mostly_among(tags: Iterable[str], known: Container[str]) -> bool:
    """Whether running tags can be in the tagset of the known ones."""
    answers = [tag in known for tag in tags if tag and tag != BLANK]
    return 2 * sum(answers) > len(answers)


def assign_tagset(sentence: Sentence, format: Format, options: Options) -> None:
    """File the sentence's tags under the tagset that the user named, if any."""
    if options.tagset is None:
        return
    check_name(options.tagset)
    field = tag_field(sentence, format, options.tagset, options.tag_column)
    for word in sentence.words if field != options.tagset else ():
        word.set_tag(options.tagset, word.get(field))
        if format.single_tag:
            word.xpos = BLANK


def tag_field(sentence: Sentence, format: Format, tagset: str, tag_column: int | None) -> str:
    """What to pass to `Word.get` for the tags of a corpus that the user says is in `tagset`."""
    if format.single_tag:
        named = tag_column is None and any(word.get(tagset) != BLANK for word in sentence.words)
        return tagset if named else "xpos"
    if tag_column is not None:
        if tag_column not in _TREEBANK_COLUMNS:
            raise InputError("In a treebank, the tag column is 4 for UPOS or 5 for XPOS.")
        return _TREEBANK_COLUMNS[tag_column]
    if tagset in TREEBANK_TAGSETS or any(tagset in word.extra_tags() for word in sentence.words):
        return tagset
    return "xpos"
