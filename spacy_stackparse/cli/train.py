"""`stackparse train`"""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer
from spacy.cli._util import import_code, setup_gpu, show_validation_error
from spacy.training.initialize import init_nlp
from thinc.api import Config

from ..errors import InputError, require
from ..training.folder import BEST, LAST, RunFolder
from ..training.from_config import Run, check_settings
from ..training.identity import identity_of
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
    with show_validation_error(config):
        folder = RunFolder(output, identity_of(settings))
    with folder.held():
        if folder.holds_another_run and not force:
            raise InputError(
                f"{output} holds a run with other settings or data. Choose another folder, or "
                "give --force to replace it."
            )
        run_to_the_end(settings, config, folder, gpu_id, force)


def use_gpu(gpu_id: int) -> None:
    try:
        setup_gpu(gpu_id, silent=True)
    except ValueError as error:
        raise InputError(f"Can't use GPU {gpu_id}: {error}") from None


def run_to_the_end(
    settings: Config, source: Path, folder: RunFolder, gpu_id: int, force: bool
) -> None:
    if folder.is_finished and not force:
        notice(f"This run has already finished in {folder.path}. To repeat it, give --force.")
        return
    folder.refuse_own_input(settings)
    try:
        with show_validation_error(source, hint_fill=False):
            nlp = init_nlp(settings, use_gpu=gpu_id)
            check_settings(nlp)
    except (ImportError, KeyError, OSError, ValueError) as error:
        # spaCy numbers the mistakes that it knows, such as a missing language, source or component.
        if re.match(r"\W?\[E\d+\]", str(error)):
            raise InputError(str(error)) from None
        raise
    folder.start()
    run = Run(nlp, folder)
    if run.progress.step:
        notice(f"Resuming from the checkpoint of step {run.progress.step - 1}.")
    try:
        run.train(sys.stdout, sys.stderr)
    except BrokenPipeError:
        raise InputError("Standard output was closed. The same command resumes the run.") from None
    notice(f"Wrote {folder.path / BEST} and {folder.path / LAST}.")
