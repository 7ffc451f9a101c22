"""One `annotate` run: its plan, and the work on a shard. Nothing here needs Ray."""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

from spacy.language import Language
from spacy.tokens import Doc

from ..corpus.files import Excerpt, write_text
from ..corpus.formats import FORMATS, input_files, split_argument
from ..corpus.options import Options
from ..corpus.partial import check_writable
from ..corpus.sentence import Sentence
from ..corpus.streams import render, write
from ..errors import InputError
from .attempts import MAX_DEATHS, Attempt
from .in_process import Item, annotate
from .shards import Shard, check_can_be_cut, cut, structure_of

# What they are in a manifest that is older than they.
_LATER_SETTINGS = {"--enhanced": False, "--extra-tags": True, "--text-column": None}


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
    enhanced: bool = False
    extra_tags: bool = True
    text_column: str | None = None

    # Hidden, so that the output folder can itself be read as a corpus.
    MANIFEST: ClassVar = ".run.json"
    ATTEMPTS: ClassVar = ".attempts"
    ERRORS: ClassVar = "errors"

    @property
    def reading(self) -> Options:
        return Options(self.encoding, text_column=self.text_column)

    def plan(self, source: str, source_format: str | None) -> list[Shard]:
        """All the shards. Refuses to mix them with those of other settings or changed files."""
        check_can_be_cut(self.encoding)
        root = split_argument(source)[0]
        if root.resolve() in (self.target, *self.target.parents):
            raise InputError("The output folder must lie outside the input folder.")
        shards, checksums = [], {}
        for path, format in input_files(source, source_format, "text", self.reading):
            name = path.name if root.is_file() else path.relative_to(root).as_posix()
            found, checksums[name] = cut(
                path.absolute(), name, format, self.shard_bytes, self.reading
            )
            shards += found
        self._claim_target(checksums)
        return shards

    def output_path(self, shard: Shard) -> Path:
        suffix = FORMATS[self.format].suffixes[0]
        return self.target / f"{shard.name}.{shard.number:05}{suffix}"

    def failure_count(self) -> int:
        logs = (self.target / self.ERRORS).rglob("*.log")
        return sum(log.read_bytes().count(b"\n") for log in logs)

    def files_left_out(self, shards: Sequence[Shard]) -> list[str]:
        """The files that have failures and nothing else."""
        served = set()
        for shard in shards:
            log = self._log_path(shard)
            if not (log.exists() and json.loads(log.read_bytes().split(b"\n")[0]).get("all")):
                served.add(shard.name)
        return sorted({shard.name for shard in shards} - served)

    def forget_attempts(self) -> None:
        shutil.rmtree(self.target / self.ATTEMPTS, ignore_errors=True)

    def process(self, nlp: Language, shard: Shard) -> None:
        """Safe to repeat: the shard appears last, and whole, and any repeat writes the same."""
        attempt = Attempt(self.target / self.ATTEMPTS / f"{shard.name}.{shard.number:05}")
        failures: list[dict[str, Any]] = []
        options = Options(
            lang=nlp.lang,
            columns=self.columns,
            confidence=self.confidence,
            id_prefix=re.sub(r"[\s/\ud800-\udfff]", "_", f"{shard.name}-{shard.number}-"),
            extra_tags=self.extra_tags,
        )
        documents = shard.documents()
        if attempt.careful:
            results = self._annotate_singly(nlp, shard, documents, options, failures, attempt)
        else:
            results = self._annotate(nlp, shard, documents, options, failures)
        if results and failures and shard.format == "vertical":
            bad = {failure["line"] for failure in failures}
            rest = [structure_of(d, self.encoding) if d.first_line in bad else d for d in documents]
            results = self._annotate(nlp, shard, rest, options, [])
        if failures:
            # "all" says that nothing of the shard is left.
            failures[0] |= {} if results else {"all": True}
            write_text(self._log_path(shard), "".join(json.dumps(f) + "\n" for f in failures))
        else:
            self._log_path(shard).unlink(missing_ok=True)
        write(results, self.output_path(shard), FORMATS[self.format], options)
        attempt.finish()

    def _log_path(self, shard: Shard) -> Path:
        return self.target / self.ERRORS / f"{shard.name}.{shard.number:05}.log"

    def _annotate_singly(
        self,
        nlp: Language,
        shard: Shard,
        documents: list[Excerpt],
        options: Options,
        failures: list[dict[str, Any]],
        attempt: Attempt,
    ) -> list[Sentence | Doc]:
        """For a shard that kills its workers. The journal will show on which document."""
        results = []
        for document in documents:
            if document.first_line in attempt.fatal:
                reason = "Its worker died on it."
            elif attempt.deaths >= MAX_DEATHS:
                reason = f"{MAX_DEATHS} workers died on its shard."
            else:
                attempt.begin(document.first_line)
                results += self._annotate(nlp, shard, [document], options, failures)
                attempt.survive()
                continue
            failures.append({**_identify(document, self.encoding), "reason": reason})
        return results

    def _annotate(
        self,
        nlp: Language,
        shard: Shard,
        documents: list[Excerpt],
        options: Options,
        failures: list[dict[str, Any]],
    ) -> list[Sentence | Doc]:
        """All at once where that works; else by halves, down to the documents that fail."""
        whole = replace(documents[0], data=b"".join(d.data for d in documents))
        reader = FORMATS[shard.format]
        try:
            items: list[Item] = list(
                reader.read(whole, self.reading, *[nlp.vocab] * reader.holds_docs)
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
            "--enhanced": self.enhanced,
            "--extra-tags": self.extra_tags,
            "--text-column": self.text_column,
        }
        manifest = self.target / self.MANIFEST
        if manifest.exists():
            if change := next(_changes(manifest, settings, checksums), None):
                raise InputError(f"{self.target} holds a run {change}. Choose a new folder.")
            for leftover in list(self.target.rglob(".partial-*")):
                shutil.rmtree(leftover, ignore_errors=True)
            # Being stopped is no fault of a document.
            self.forget_attempts()
        elif self.target.is_dir() and any(self.target.glob("[!.]*")):
            raise InputError(f"{self.target} is not empty, and holds no earlier run.")
        check_writable(manifest)
        write_text(manifest, json.dumps({"settings": settings, "files": checksums}, indent=2))


def _changes(manifest: Path, settings: dict[str, Any], checksums: dict[str, str]) -> Iterator[str]:
    try:
        earlier = json.loads(manifest.read_bytes())
        before = _LATER_SETTINGS | earlier["settings"]
        yield from (f"with another {k}" for k, v in settings.items() if before[k] != v)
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
