"""One `annotate` run: its plan, and the work on a shard. Nothing here needs Ray."""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from spacy.language import Language
from spacy.tokens import Doc

from ..annotating import Item, annotate
from ..corpus.files import Excerpt, write_text
from ..corpus.formats import FORMATS, input_files, split_argument
from ..corpus.options import Options
from ..corpus.sentence import Sentence
from ..corpus.streams import render, write
from ..errors import InputError
from .shards import Shard, check_can_be_cut, cut, structure_of


@dataclass(frozen=True)
class Job:
    model: str
    target: Path
    format: str
    columns: Sequence[str] | None
    confidence: bool
    encoding: str
    shard_bytes: int
    # The model is known by this, since its folder may be moved or retrained.
    model_checksum: str = ""

    # Hidden, so that the output folder can itself be read as a corpus.
    MANIFEST: ClassVar = ".run.json"
    ERRORS: ClassVar = "errors"

    def plan(self, source: str, source_format: str | None) -> list[Shard]:
        """All the shards. Refuses to mix them with those of other settings or changed files."""
        check_can_be_cut(self.encoding)
        root = split_argument(source)[0]
        if root.resolve() in (self.target, *self.target.parents):
            raise InputError("The output folder must lie outside the input folder.")
        shards, checksums = [], {}
        for path, format in input_files(source, source_format, "text"):
            name = path.name if root.is_file() else path.relative_to(root).as_posix()
            found, checksums[name] = cut(path.absolute(), name, format.name, self.shard_bytes)
            shards += found
        self._claim_target(checksums)
        return shards

    def output_path(self, shard: Shard) -> Path:
        suffix = FORMATS[self.format].suffixes[0]
        return self.target / f"{shard.name}.{shard.number:05}{suffix}"

    def failure_count(self) -> int:
        logs = (self.target / self.ERRORS).rglob("*.log")
        return sum(log.read_bytes().count(b"\n") for log in logs)

    def process(self, nlp: Language, shard: Shard) -> None:
        """Safe to repeat: the shard appears last, and whole, and any repeat writes the same."""
        failures: list[dict[str, Any]] = []
        prefix = re.sub(r"[\s/\ud800-\udfff]", "_", f"{shard.name}-{shard.number}-")
        options = Options(
            lang=nlp.lang, columns=self.columns, confidence=self.confidence, id_prefix=prefix
        )
        documents = shard.documents()
        results = self._annotate(nlp, shard, documents, options, failures)
        if failures and shard.format == "vertical":
            bad = {failure["line"] for failure in failures}
            rest = [structure_of(d, self.encoding) if d.first_line in bad else d for d in documents]
            results = self._annotate(nlp, shard, rest, options, [])
        if failures:
            lines = "".join(json.dumps(failure) + "\n" for failure in failures)
            write_text(self.target / self.ERRORS / f"{shard.name}.{shard.number:05}.log", lines)
        write(results, self.output_path(shard), FORMATS[self.format], options)

    def _annotate(
        self,
        nlp: Language,
        shard: Shard,
        documents: list[Excerpt],
        options: Options,
        failures: list[dict[str, Any]],
    ) -> list[Sentence | Doc]:
        """All at once where that works; else by halves, down to the documents that fail."""
        whole = Excerpt(shard.name, documents[0].first_line, b"".join(d.data for d in documents))
        reader = FORMATS[shard.format]
        try:
            items: list[Item] = list(
                reader.read(whole, Options(self.encoding), *[nlp.vocab] * reader.holds_docs)
            )
            nfc = self.format == "conllu"
            results = list(annotate(nlp, items, nfc=nfc, confidence=self.confidence))
            if self.format in ("slash", "underscore"):
                # The only formats that can refuse a sentence.
                list(render(results, FORMATS[self.format], options))
            return results
        except Exception as error:
            if len(documents) > 1:
                halves = documents[: len(documents) // 2], documents[len(documents) // 2 :]
                return [r for h in halves for r in self._annotate(nlp, shard, h, options, failures)]
            reason = str(error) if isinstance(error, InputError) else repr(error)
            failures.append({**_identify(whole, self.encoding), "reason": reason})
            return []

    def _claim_target(self, checksums: dict[str, str]) -> None:
        settings = {
            "--model": self.model_checksum,
            "--to": self.format,
            "--columns": list(self.columns or ()),
            "--confidence": self.confidence,
            "--encoding": self.encoding,
            "--shard-size": self.shard_bytes,
        }
        manifest = self.target / self.MANIFEST
        if manifest.exists():
            if change := next(_changes(manifest, settings, checksums), None):
                raise InputError(f"{self.target} holds a run {change}. Choose a new folder.")
            for leftover in list(self.target.rglob(".partial-*")):
                shutil.rmtree(leftover, ignore_errors=True)
        elif self.target.is_dir() and any(self.target.glob("[!.]*")):
            raise InputError(f"{self.target} is not empty, and holds no earlier run.")
        write_text(manifest, json.dumps({"settings": settings, "files": checksums}, indent=2))


def _changes(manifest: Path, settings: dict[str, Any], checksums: dict[str, str]) -> Iterator[str]:
    try:
        earlier = json.loads(manifest.read_bytes())
        yield from (f"with another {k}" for k, v in settings.items() if earlier["settings"][k] != v)
        for name, checksum in earlier["files"].items():
            if checksums.get(name) != checksum:
                yield f"on {name}, which {'has changed' if name in checksums else 'is gone'}"
    except (ValueError, KeyError, TypeError):
        yield f"whose {manifest.name} is damaged"


def _identify(document: Excerpt, encoding: str) -> dict[str, Any]:
    place: dict[str, Any] = {"file": document.name, "line": document.first_line}
    try:
        return place | {"id": json.loads(document.data.decode(encoding))["id"]}
    except (ValueError, KeyError, TypeError, RecursionError):
        return place
