"""One `annotate` run: its plan, and the work on a shard. Nothing here needs Ray."""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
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
from .in_process import annotate
from .pipeline_choice import PipelineChoice
from .shards import DEFAULT_SHARD_BYTES, Shard, check_can_be_cut, cut, structure_of


@dataclass(frozen=True)
class Job:
    pipeline: PipelineChoice
    # The pipeline is known by this, since its folder may be moved or retrained.
    pipeline_digest: str
    target: Path
    format: str
    reading: Options = field(default_factory=Options)
    writing: Options = field(default_factory=Options)
    shard_bytes: int = DEFAULT_SHARD_BYTES

    # Hidden, so that the output folder can itself be read as a corpus.
    MANIFEST: ClassVar = ".run.json"
    ATTEMPTS: ClassVar = ".attempts"
    ERRORS: ClassVar = "errors"

    def plan(self, source: str, source_format: str | None) -> list[Shard]:
        """All the shards. Refuses to mix them with those of other settings or changed files."""
        check_can_be_cut(self.reading.encoding)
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
        return self.target / f"{shard.stem}{FORMATS[self.format].suffixes[0]}"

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
        attempt = Attempt(self.target / self.ATTEMPTS / shard.stem)
        work, documents = _Work(self, nlp, shard), shard.documents()
        results = work.singly(documents, attempt) if attempt.careful else work.together(documents)
        failures = list(work.failures)
        if results and failures and shard.format == "vertical":
            bad, encoding = {failure["line"] for failure in failures}, self.reading.encoding
            rest = [structure_of(d, encoding) if d.first_line in bad else d for d in documents]
            results = work.together(rest)
        if failures:
            # "all" says that nothing of the shard is left.
            failures[0] |= {} if results else {"all": True}
            write_text(self._log_path(shard), "".join(json.dumps(f) + "\n" for f in failures))
        else:
            self._log_path(shard).unlink(missing_ok=True)
        write(results, self.output_path(shard), FORMATS[self.format], work.writing)
        attempt.finish()

    def _log_path(self, shard: Shard) -> Path:
        return self.target / self.ERRORS / f"{shard.stem}.log"

    def _claim_target(self, checksums: dict[str, str]) -> None:
        settings = {
            "--model": self.pipeline_digest,
            "--to": self.format,
            "--columns": list(self.writing.columns or ()),
            "--confidence": self.writing.confidence,
            "--encoding": self.reading.encoding,
            "--shard-size": self.shard_bytes,
            "--enhanced": self.pipeline.enhanced,
            "--extra-tags": self.writing.extra_tags,
            "--text-column": self.reading.text_column,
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


class _Work:
    """Annotates a shard's documents, and notes those that fail."""

    def __init__(self, job: Job, nlp: Language, shard: Shard) -> None:
        self._job, self._nlp, self._reader = job, nlp, FORMATS[shard.format]
        prefix = re.sub(r"[\s/\ud800-\udfff]", "_", f"{shard.name}-{shard.number}-")
        self.writing = replace(job.writing, lang=nlp.lang, id_prefix=prefix)
        self.failures: list[dict[str, Any]] = []

    def together(self, documents: list[Excerpt]) -> list[Sentence | Doc]:
        """All at once where that works; else by halves, down to the documents that fail."""
        job, nlp, reader = self._job, self._nlp, self._reader
        whole = replace(documents[0], data=b"".join(d.data for d in documents))
        try:
            items = list(reader.read(whole, job.reading, *[nlp.vocab] * reader.holds_docs))
            nfc = job.format == "conllu"
            results = list(annotate(nlp, items, nfc=nfc, confidence=job.writing.confidence))
            if job.format in ("slash", "underscore"):
                # The only formats that can refuse a sentence.
                list(render(results, FORMATS[job.format], self.writing))
            return results
        except Exception as error:
            if half := len(documents) // 2:
                return self.together(documents[:half]) + self.together(documents[half:])
            self._fail(whole, str(error) if isinstance(error, InputError) else repr(error))
            return []

    def singly(self, documents: list[Excerpt], attempt: Attempt) -> list[Sentence | Doc]:
        """For a shard that kills its workers. The journal will show on which document."""
        results = []
        for document in documents:
            if document.first_line in attempt.fatal:
                self._fail(document, "Its worker died on it.")
            elif attempt.deaths >= MAX_DEATHS:
                self._fail(document, f"{MAX_DEATHS} workers died on its shard.")
            else:
                attempt.begin(document.first_line)
                results += self.together([document])
                attempt.survive()
        return results

    def _fail(self, document: Excerpt, reason: str) -> None:
        place = {"file": document.name, "line": document.first_line}
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            place["id"] = json.loads(document.data.decode(self._job.reading.encoding))["id"]
        self.failures.append(place | {"reason": reason})


def _changes(manifest: Path, settings: dict[str, Any], checksums: dict[str, str]) -> Iterator[str]:
    try:
        earlier = json.loads(manifest.read_bytes())
        yield from (f"with another {k}" for k, v in settings.items() if earlier["settings"][k] != v)
        for name, checksum in earlier["files"].items():
            if checksums.get(name) != checksum:
                yield f"on {name}, which {'has changed' if name in checksums else 'is gone'}"
    except (ValueError, KeyError, TypeError):
        yield f"whose {manifest.name} is damaged"
