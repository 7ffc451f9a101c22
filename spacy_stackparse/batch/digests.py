"""Knowing texts, files and pipelines by their content, so that no stale work is taken up again."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language

from ..pipeline.like_spacy import SPACY_NAMES


def digest(texts: Iterable[str]) -> str:
    hashes = [hashlib.sha256(text.encode(errors="surrogatepass")).digest() for text in texts]
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:24]


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def files_in(path: Path) -> list[Path]:
    """The file itself, or all that a folder holds."""
    return [found for found in [path, *sorted(path.rglob("[!.]*"))] if found.is_file()]


def pipeline_digest(nlp: Language) -> str:
    """Only the pipeline's own parts count: a cache or a log may lie beside them."""
    if nlp.path is None:
        return digest([nlp.config.to_str()])
    # en-spacy has en's files, under other names.
    renamed = [own for own, name in SPACY_NAMES.items() if name in nlp.pipe_names]
    parts = "config.cfg", "tokenizer", "vocab", *nlp.pipe_names, *renamed
    files = [path for part in parts for path in files_in(nlp.path / part)]
    # The languages of the multilingual pipeline share its files.
    languages = nlp.lang or "", nlp.config["system"].get("language", "")
    return digest([*languages, *map(file_digest, files)])
