"""`stackparse distill`"""

import math
from pathlib import Path
from typing import Annotated

import typer
from spacy.cli._util import show_validation_error

from ..corpus.options import Options
from ..corpus.streams import Corpus
from ..errors import InputError, require
from ..training.distillation.distill import distill as distill_into
from . import common
from .common import read_config
from .messages import notice
from .train import Force, GpuId, Output, use_gpu


def distill(
    context: typer.Context,
    teacher: Annotated[str, typer.Argument(metavar="TEACHER", help=common.MODEL_HELP)],
    config: Annotated[Path, typer.Argument(metavar="CONFIG", help="The student's config.")],
    output: Output,
    text: Annotated[list[str], typer.Option(metavar="RAW", help="Unlabelled text. Repeatable.")],
    cache: Annotated[
        Path | None,
        typer.Option(help="Where the teacher's labels are kept. By default OUT/labels."),
    ] = None,
    ratio: Annotated[
        float, typer.Option(help="The teacher's words in an epoch, for each gold word.")
    ] = 2.0,
    gpu_id: GpuId = -1,
    force: Force = False,
    text_column: common.TextColumn = None,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Train on a teacher's labels of raw text, and on any gold trees. Takes config overrides."""
    require("torch", "Training")
    if not 0 < ratio < math.inf:
        raise InputError("The ratio must be a number above 0.")
    if context.args and not context.args[0].startswith("--"):
        raise InputError(f"What is '{context.args[0]}'? Give each text its own --text.")
    reading = Options(encoding, text_column=text_column)
    texts = [Corpus(raw, None, reading, "text") for raw in text]
    settings, cache = read_config(config, context.args), cache or output / "labels"
    use_gpu(gpu_id)
    with show_validation_error(config, hint_fill=False):
        distill_into(teacher, settings, texts, output, cache, ratio, force, gpu_id, notice)
