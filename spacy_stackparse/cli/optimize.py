"""`stackparse optimize`"""

from pathlib import Path
from typing import Annotated

import typer

from ..loading import load_model
from ..training.optimization.fast_path import hold_transformers, use_fast_path
from ..training.optimization.shrinking import shrink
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
    fast: Annotated[bool, typer.Option(help="--no-fast goes back to single precision.")] = True,
    link_transformer: Annotated[
        bool | None,
        typer.Option(
            "--link-transformer/--whole-transformer",
            help="Save only a frozen transformer's name, or its weights too.",
        ),
    ] = None,
) -> None:
    """Copy a pipeline, switched to the fast path: int8 weights."""
    check_new_folder(output)
    nlp = load_model(model)
    use_fast_path(nlp, fast)
    if link_transformer is not None:
        hold_transformers(nlp, whole=not link_transformer)
    if fold_vectors:
        if not len(nlp.vocab.vectors):
            notice("The pipeline has no static vectors to fold. It only gets half precision.")
        nlp = shrink(nlp, fold_vectors)
    save_pipeline(nlp, output)
    notice(f"Wrote {output}.")
