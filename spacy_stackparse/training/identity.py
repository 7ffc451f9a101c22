"""What makes two runs the same: their settings, and the content of the files that those name."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from thinc.api import Config

from ..batch.digests import digest, file_digest, files_in
from ..corpus.streams import Corpus
from ..errors import InputError

_FILE_SETTINGS = ("path", "source", "vectors", "init_tok2vec", "lexicon", "tokenizer", "vocab")


def identity_of(config: Config) -> str:
    """A file counts by its content, so it can be moved or named in another way."""
    # Through JSON, so that sections which interpolation shares become copies.
    settings = json.loads(json.dumps(config.interpolate(), default=str))
    settings.pop("paths", None)
    contents: dict[str, str] = {}
    for section, key, name in list(named_files(settings)):
        if name not in contents:
            files = _files(name, is_corpus=key == "path")
            contents[name] = digest(map(file_digest, files)) if files else name
        section[key] = contents[name]
    return digest([json.dumps(settings, sort_keys=True)])


def named_files(section: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str, str]]:
    """Each setting that can name a file or a folder: its section, its key and its value."""
    for key, value in section.items():
        if isinstance(value, dict):
            yield from named_files(value)
        elif key in _FILE_SETTINGS and isinstance(value, str):
            yield section, key, value


def _files(name: str, is_corpus: bool) -> list[Path]:
    # Another package's reader may take what ours refuse.
    with suppress(InputError):
        if is_corpus:
            return [path for path, _ in Corpus(name).files if os.path.isfile(path)]
    return files_in(Path(name)) if os.path.exists(name) else []
