"""`stackparse annotate`"""

import hashlib
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language
from tqdm import tqdm

from ..batch.in_process import default_columns, extra_tagsets
from ..batch.job import Job
from ..batch.pipeline_choice import PipelineChoice
from ..batch.shards import DEFAULT_SHARD_BYTES
from ..corpus.formats import named
from ..corpus.streams import Corpus, writable
from ..errors import InputError
from . import common
from .common import check_options_fit, chosen_columns, notice


def annotate(
    source: Annotated[str, typer.Argument(metavar="IN_DIR", help="A folder, or FORMAT:FOLDER.")],
    target: Annotated[Path, typer.Argument(metavar="OUT_DIR", help="Where the shards go.")],
    to: common.To = "conllu",
    model: common.Model = "en",
    workers: Annotated[
        int | None, typer.Option(min=1, help="By default, one for each CPU that Ray has.")
    ] = None,
    address: Annotated[
        str | None, typer.Option(help="A Ray cluster to join in place of starting a local one.")
    ] = None,
    shard_size: Annotated[
        int, typer.Option(min=1, help="Bytes of input for each shard.")
    ] = DEFAULT_SHARD_BYTES,
    from_: common.From = None,
    columns: common.Columns = None,
    confidence: common.Confidence = False,
    enhanced: common.Enhanced = False,
    extra_tags: common.ExtraTags = True,
    text_column: common.TextColumn = None,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Tag and parse a whole corpus on Ray. Run it again to finish an interrupted run."""
    if find_spec("ray") is None:
        raise InputError(
            'annotate needs Ray. Install the extra: pip install ".[ray]" in the '
            "spacy_stackparse folder."
        )
    from ..batch.on_ray import run

    format = writable(named(to or "conllu")).name
    nlp = PipelineChoice(model, enhanced=enhanced).load()
    chosen = chosen_columns(columns, extra_tagsets(nlp) * extra_tags)
    job = Job(
        # Workers don't start in this folder.
        model=model if nlp.path is None or not Path(model).exists() else str(nlp.path.resolve()),
        target=target.resolve(),
        format=format,
        columns=chosen or default_columns(nlp, format, extra_tags),
        confidence=confidence,
        encoding=encoding,
        shard_bytes=shard_size,
        model_checksum=_checksum(nlp) if nlp.path else model,
        enhanced=enhanced,
        extra_tags=extra_tags,
        text_column=text_column,
    )
    check_options_fit(format, job.columns, confidence, enhanced)
    shards = job.plan(source, from_)
    common.notice_skipped_files(Corpus(source, from_, job.reading, "text"))
    waiting = [shard for shard in shards if not job.output_path(shard).exists()]
    notice(f"{len(shards) - len(waiting)} of {len(shards)} shards are already done.")
    if waiting:
        for _ in tqdm(run(job, waiting, workers, address), total=len(waiting), disable=None):
            pass
    failed = job.failure_count()
    notice(f"Done: {len(shards)} shards in {target}.")
    if failed:
        notice(f"{failed} documents were left out. The reasons are in {target / job.ERRORS}.")
    if lost := job.files_left_out(shards):
        raise InputError(f"{len(lost)} files were left out whole: {', '.join(lost[:10])}.")


def _checksum(nlp: Language) -> str:
    # The languages of the multilingual pipeline share its files.
    digest = hashlib.sha256(nlp.config["system"].get("language", "").encode())
    for path in common.model_files(nlp):
        with path.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()
