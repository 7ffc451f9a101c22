"""The files of a teacher's labels: a `.spacy` file for each shard, and an index that lists some."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...batch.digests import digest
from ...corpus import docbin
from ...corpus.files import write_text
from ...corpus.options import Options
from ...errors import InputError


def named_after(shards: Sequence[Path], ending: str) -> Path:
    """A file beside the shards, named by a hash of their names."""
    return shards[0].with_name(digest(shard.name for shard in shards) + ending)


def write_index(shards: Sequence[Path]) -> Path:
    write_text(index := named_after(shards, ".json"), json.dumps([s.name for s in shards]))
    return index


def read_index(index: Path) -> list[Path]:
    try:
        return [index.with_name(name) for name in json.loads(index.read_bytes())]
    except (OSError, ValueError):
        raise InputError(
            f"Can't read the teacher's labels, {index}. `stackparse distill` makes them."
        ) from None


def read_shard(shard: Path, vocab: Vocab) -> Iterator[Doc]:
    try:
        yield from docbin.read(shard, Options(), vocab)
    except InputError as error:
        raise InputError(f"{error} Delete it, and `stackparse distill` makes it again.") from None
