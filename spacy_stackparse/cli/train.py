"""`stackparse train`"""

import sys
from pathlib import Path
from typing import Annotated

import typer
from spacy.cli._util import import_code, setup_gpu, show_validation_error
from spacy.training.initialize import init_nlp
from thinc.api import Config

from ..dependencies import require
from ..errors import InputError
from ..training.folder import BEST, LAST, RunFolder, identity_of
from ..training.from_config import Run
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
    setup_gpu(gpu_id, silent=True)
    with show_validation_error(config):
        folder = RunFolder(output, identity_of(settings))
    with folder.held():
        if folder.holds_another_run and not force:
            raise InputError(
                f"{output} holds a run with other settings or data. Choose another folder, or "
                "give --force to replace it."
            )
        run_to_the_end(settings, config, folder, gpu_id, force)


def run_to_the_end(
    settings: Config, source: Path, folder: RunFolder, gpu_id: int, force: bool
) -> None:
    if folder.is_finished and not force:
        notice(f"This run has already finished in {folder.path}. To repeat it, give --force.")
        return
    with show_validation_error(source, hint_fill=False):
        try:
            nlp = init_nlp(settings, use_gpu=gpu_id)
        except OSError as error:
            # spaCy's way of saying that vectors or a source are missing.
            raise (error if error.errno else InputError(str(error))) from None
    folder.start()
    run = Run(nlp, folder)
    if run.progress.step:
        notice(f"Resuming from the checkpoint of step {run.progress.step - 1}.")
    run.train(sys.stdout, sys.stderr)
    notice(f"Wrote {folder.path / BEST} and {folder.path / LAST}.")
