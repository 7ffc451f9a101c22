"""`stackparse distill`"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from spacy.cli._util import show_validation_error
from thinc.api import Config
from tqdm import tqdm

from ..corpus.options import Options
from ..corpus.partial import check_writable
from ..corpus.streams import Corpus
from ..errors import InputError, require
from ..loading import load_model
from ..training.configs import check_config_path
from ..training.distillation.mixing import with_teacher, without_teacher
from ..training.distillation.stand_in import lacks_treebank, with_corpora, write_stand_in
from ..training.distillation.student import TrialStudent, with_tokens_of
from ..training.distillation.teacher import Teacher
from ..training.folder import RunFolder
from ..training.identity import identity_of
from . import common
from .common import read_config
from .messages import notice
from .train import Force, GpuId, Output, run_to_the_end, use_gpu

_FEW_WORDS = 50_000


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
    cache = cache or output / "labels"
    check_config_path(str(cache))
    corpora = [
        Corpus(raw, None, Options(encoding, text_column=text_column), "text") for raw in text
    ]
    settings = without_teacher(read_config(config, context.args))
    use_gpu(gpu_id)
    for target in (output / "model-last", cache / "index"):
        check_writable(target)
    prepare = _without_treebank if lacks_treebank(settings) else _with_treebank
    with show_validation_error(config):
        settings, index = prepare(settings, partial(_load, teacher, output), corpora, cache)
    if index is not None:
        settings = with_teacher(settings, index, ratio)
    folder = RunFolder(output, identity_of(settings))
    with folder.held():
        folder.refuse_own_input(settings)
        # Scripts reuse OUT for its cache, so another run is no reason to stop.
        if folder.holds_another_run and not force:
            notice(f"The earlier run is now in {folder.set_aside()}.")
        run_to_the_end(settings, config, folder, gpu_id, force)


def _with_treebank(
    settings: Config, load: Callable[[], Teacher], corpora: Sequence[Corpus], cache: Path
) -> tuple[Config, Path | None]:
    """The student's config, and the index of the labels to mix into its corpus."""
    student = TrialStudent(settings)
    teacher = load()
    student.check_teacher(teacher.nlp)
    return student.config, _label(teacher, corpora, cache)


def _without_treebank(
    settings: Config, load: Callable[[], Teacher], corpora: Sequence[Corpus], cache: Path
) -> tuple[Config, Path | None]:
    needs_dev = settings["paths"].get("dev") is None
    notice("There is no --paths.train, so the student learns from the teacher alone.")
    teacher = load()
    settings = with_tokens_of(teacher.nlp, settings)

    def try_out(shard: Path) -> None:
        nonlocal settings
        student = TrialStudent(with_corpora(settings, shard, shard if needs_dev else None))
        student.check_teacher(teacher.nlp)
        settings = student.config

    files = write_stand_in(_label(teacher, corpora, cache, try_out), needs_dev)
    if files.words < _FEW_WORDS:
        notice(f"Only {files.words:,} words to learn from. A good student needs over 100,000.")
    if needs_dev:
        notice(f"The scores measure agreement with the teacher, on the held-out {files.dev}.")
    return with_corpora(settings, files.train, files.dev), files.rest


def _load(name: str, output: Path) -> Teacher:
    nlp = load_model(name)
    if nlp.path and nlp.path.resolve().parent == output.resolve():
        raise InputError(f"Training would replace the teacher in {output}. Choose another OUT.")
    teacher = Teacher(nlp)
    output.mkdir(parents=True, exist_ok=True)
    return teacher


def _label(
    teacher: Teacher,
    corpora: Sequence[Corpus],
    cache: Path,
    try_out: Callable[[Path], object] = lambda shard: None,
) -> Path:
    files = [path for corpus in corpora for path, _ in corpus.files]
    texts = (items for corpus in corpora for *_, items in corpus.items(teacher.nlp.vocab))
    shards: Counter[bool] = Counter()
    with tqdm(unit=" characters", unit_scale=True, disable=None, leave=False) as bar:

        def report(characters: int, is_new: bool) -> None:
            bar.update(characters)
            shards[is_new] += 1

        index = teacher.fill_cache(texts, cache, report, try_out)
    if index is None:
        raise InputError(f"There is no text in {', '.join(map(str, files))}.")
    notice(f"Shards in {cache}: {shards[True]} newly labelled, {shards[False]} reused.")
    return index
