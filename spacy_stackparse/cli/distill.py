"""`stackparse distill`"""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from spacy.cli._util import show_validation_error
from tqdm import tqdm

from ..configuring.config import check_config_path
from ..corpus.options import Options
from ..corpus.partial import check_writable
from ..corpus.streams import Corpus
from ..dependencies import require
from ..distillation.mixing import with_teacher
from ..distillation.student import TrialStudent
from ..distillation.teacher import Teacher
from ..errors import InputError
from ..loading import load_model
from ..training.folder import RunFolder
from ..training.identity import identity_of
from . import common
from .common import read_config
from .messages import notice
from .train import Force, GpuId, Output, run_to_the_end, use_gpu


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
    """Train on gold trees and a teacher's labels of raw text. Takes config overrides."""
    require("torch", "Training")
    if not 0 < ratio < math.inf:
        raise InputError("The ratio must be a number above 0.")
    if context.args and not context.args[0].startswith("--"):
        raise InputError(f"What is '{context.args[0]}'? Give each text its own --text.")
    cache = cache or output / "labels"
    check_config_path(str(cache))
    corpora = [
        Corpus(raw, None, Options(encoding, text_column=text_column), "text") for raw in text
    ]
    settings = read_config(config, context.args)
    use_gpu(gpu_id)
    with show_validation_error(config):
        student = TrialStudent(settings)
    for target in (output / "model-last", cache / "index"):
        check_writable(target)
    output.mkdir(parents=True, exist_ok=True)
    index = _label(teacher, student, corpora, cache, output)
    settings = with_teacher(student.config, index, ratio)
    del student
    folder = RunFolder(output, identity_of(settings))
    with folder.held():
        folder.refuse_own_input(settings)
        # Scripts reuse OUT for its cache, so another run is no reason to stop.
        if folder.holds_another_run and not force:
            notice(f"The earlier run is now in {folder.set_aside()}.")
        run_to_the_end(settings, config, folder, gpu_id, force)


def _label(
    name: str, student: TrialStudent, corpora: Sequence[Corpus], cache: Path, output: Path
) -> Path:
    files = [path for corpus in corpora for path, _ in corpus.files]
    nlp = load_model(name)
    if nlp.path and nlp.path.resolve().parent == output.resolve():
        raise InputError(f"Training would replace the teacher in {output}. Choose another OUT.")
    teacher = Teacher(nlp)
    student.check_teacher(nlp)
    texts = (items for corpus in corpora for *_, items in corpus.items(nlp.vocab))
    shards: Counter[bool] = Counter()
    with tqdm(unit=" characters", unit_scale=True, disable=None, leave=False) as bar:

        def report(characters: int, is_new: bool) -> None:
            bar.update(characters)
            shards[is_new] += 1

        index = teacher.fill_cache(texts, cache, report)
    if index is None:
        raise InputError(f"There is no text in {', '.join(map(str, files))}.")
    notice(f"Shards in {cache}: {shards[True]} newly labelled, {shards[False]} reused.")
    return index
