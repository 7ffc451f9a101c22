"""`stackparse train`"""

from pathlib import Path
from typing import Annotated

import typer
from spacy.cli._util import import_code, setup_gpu, show_validation_error

from ..errors import InputError, require
from ..training import from_config
from ..training.folder import BEST, LAST
from .common import read_config
from .messages import notice

Output = Annotated[Path, typer.Argument(metavar="OUT", help=f"The folder for {BEST} and {LAST}.")]
GpuId = Annotated[int, typer.Option("--gpu-id", "-g", help="A GPU, or -1 for the CPU.")]
Force = Annotated[
    bool, typer.Option("--force", "-F", help="Replace a finished run, or another one, in OUT.")
]


def train(
    context: typer.Context,
    config: Annotated[Path, typer.Argument(metavar="CONFIG", help="A training config.")],
    output: Output,
    force: Force = False,
    gpu_id: GpuId = -1,
    code: Annotated[
        Path | None, typer.Option("--code", "-c", help="A Python file that registers functions.")
    ] = None,
) -> None:
    """Train a pipeline. Takes config overrides, and resumes if run again."""
    require("torch", "Training")
    settings = read_config(config, context.args)
    import_code(code)
    use_gpu(gpu_id)
    with show_validation_error(config, hint_fill=False):
        from_config.train(settings, output, force, gpu_id, notice)


def use_gpu(gpu_id: int) -> None:
    try:
        setup_gpu(gpu_id, silent=True)
    except ValueError as error:
        raise InputError(f"Can't use GPU {gpu_id}: {error}") from None
