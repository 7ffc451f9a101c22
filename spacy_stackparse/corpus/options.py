"""What a user can say about a corpus file beyond its format."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError


@dataclass(frozen=True)
class Options:
    encoding: str = "utf-8"
    # Counted from 1, with the word in the first. In a tagged file the default is 2.
    tag_column: int | None = None
    # Whose tags those are: by default the treebank's own XPOS.
    tagset: str | None = None
    # Whose rules split raw text into words and sentences.
    lang: str | None = None
    # What to write beside each word in the formats that have no fixed columns.
    columns: Sequence[str] | None = None
    # Whether to write a Doc's confidences.
    confidence: bool = False
    # Starts each generated `sent_id`, to keep them unique across files.
    id_prefix: str = ""
    # The column of a table, or the key of a record, that holds the text. By default "text".
    text_column: str | None = None
    # Whether to write the tags of tagsets other than the treebank's, and entities.
    extra_tags: bool = True

    def __post_init__(self) -> None:
        if self.tag_column is not None and self.tag_column < 2:
            raise InputError("Columns are counted from 1, so the tag's is 2 or more.")
