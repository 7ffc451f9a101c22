"""`stackparse calibrate`"""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus.partial import check_writable
from ..errors import InputError
from ..loading import bundled_names, load_model, model_path
from ..pipeline.base import MIN_CALIBRATION_EXAMPLES
from ..pipeline.roles import Calibrated
from ..training import calibration
from ..training.data.readers import create_reader
from . import common
from .common import check_new_folder, notice, save_pipeline


def calibrate(
    model: common.ModelArgument,
    gold: common.Gold,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A new folder. Without it, MODEL is changed."),
    ] = None,
    tag_column: common.TagColumn = None,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Refit a pipeline's confidences on gold data that it wasn't trained on."""
    nlp = load_model(model)
    bundled = [model_path(name).resolve() for name in bundled_names()]
    if output:
        check_new_folder(output)
    elif not Path(model).is_dir() or Path(nlp.path).resolve() in bundled:
        raise InputError(f"'{model}' is installed, and stays as it is. Give --output FOLDER.")
    components = [name for name, c in nlp.pipeline if isinstance(c, Calibrated)]
    if not components:
        raise InputError(f"'{model}' has no stack_tagger or stack_parser to calibrate.")
    for name in () if output else components:
        check_writable(Path(model, name, "cfg"))
    examples = create_reader(gold, encoding=encoding, tag_column=tag_column)
    fitted = calibration.calibrate(nlp, examples(nlp))
    if not fitted:
        raise InputError(f"{gold} has fewer than {MIN_CALIBRATION_EXAMPLES} words with gold.")
    if output:
        save_pipeline(nlp, output)
    else:
        calibration.save_calibration(nlp, Path(model))
    counts = ", ".join(f"{decision} on {count:,}" for decision, count in fitted.items())
    notice(f"Calibrated {output or model}: {counts} decisions.")
