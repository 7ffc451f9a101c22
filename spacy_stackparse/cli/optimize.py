"""`stackparse optimize`"""

from pathlib import Path
from typing import Annotated

import typer

from ..loading import load_model
from ..optimising import shrink, use_fast_path
from .common import ModelArgument, check_new_folder, notice, save_pipeline


def optimize(
    model: ModelArgument,
    output: Annotated[Path, typer.Argument(metavar="OUT", help="A new folder.")],
    fold_vectors: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="WORDS",
            help="Shrink it too: keep this many static vectors inside the encoder, drop the rest, "
            "and store half precision.",
        ),
    ] = None,
    fast: Annotated[
        bool, typer.Option(help="--no-fast goes back to predicting in PyTorch.")
    ] = True,
) -> None:
    """Copy a pipeline, switched to the fast path: ONNX Runtime with int8 weights."""
    check_new_folder(output)
    nlp = load_model(model)
    use_fast_path(nlp, fast)
    if fold_vectors:
        if not len(nlp.vocab.vectors):
            notice("The pipeline has no static vectors to fold. It only gets half precision.")
        nlp = shrink(nlp, fold_vectors)
    save_pipeline(nlp, output)
    notice(f"Wrote {output}.")
