"""`stackparse annotate`"""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ..batch.digests import pipeline_digest
from ..batch.in_process import default_columns, extra_tagsets
from ..batch.job import Job
from ..batch.pipeline_choice import PipelineChoice
from ..batch.shards import DEFAULT_SHARD_BYTES
from ..corpus.formats import named
from ..corpus.options import Options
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
    # Workers don't start in this folder.
    model = str(nlp.path.resolve()) if nlp.path and Path(model).exists() else model
    chosen = chosen_columns(columns, extra_tagsets(nlp) * extra_tags)
    chosen = chosen or default_columns(nlp, format, extra_tags)
    check_options_fit(format, chosen, confidence, enhanced)
    job = Job(
        PipelineChoice(model, enhanced=enhanced),
        pipeline_digest(nlp),
        target.resolve(),
        format,
        Options(encoding, text_column=text_column),
        Options(columns=chosen, confidence=confidence, extra_tags=extra_tags),
        shard_size,
    )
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
