"""The files of a teacher's labels: a `.spacy` file for each shard, and an index that lists some."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...corpus import docbin
from ...corpus.files import write_text
from ...corpus.options import Options
from ...errors import InputError


def write_index(shards: Sequence[Path]) -> Path:
    """It lies beside its shards, and is named by a hash of their names."""
    names = [shard.name for shard in shards]
    write_text(index := shards[0].with_name(f"{digest(names)}.json"), json.dumps(names))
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


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]
