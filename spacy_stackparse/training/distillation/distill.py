"""The whole of a distillation: check the student, label the text, and train."""

from collections.abc import Sequence
from pathlib import Path

from thinc.api import Config

from ...corpus.partial import check_writable
from ...corpus.streams import Corpus
from ...errors import InputError
from ...loading import load_model
from ..configs import check_config_path
from ..folder import LAST, RunFolder
from ..from_config import Say, train
from .cache import write_index
from .mixing import with_teacher, without_teacher
from .stand_in import lacks_treebank, with_stand_in
from .student import tried_out, with_tokens_of
from .teacher import Teacher


def distill(
    model: str,
    config: Config,
    texts: Sequence[Corpus],
    output: Path,
    cache: Path,
    ratio: float,
    force: bool,
    gpu_id: int,
    say: Say,
) -> None:
    """`ratio` is how many of the teacher's words an epoch has for each gold word."""
    check_config_path(str(cache))
    for target in (output / LAST, cache / "index"):
        check_writable(target)
    files = [str(path) for corpus in texts for path, _ in corpus.files]
    teacher = Teacher(nlp := load_model(model))
    if nlp.path and nlp.path.resolve().parent == output.resolve():
        raise InputError(f"Training would replace the teacher in {output}. Choose another OUT.")
    config = without_teacher(config)
    needs_dev = config["paths"].get("dev") is None
    if needs_train := lacks_treebank(config):
        say("There is no --paths.train, so the student learns from the teacher alone.")
    else:
        config = tried_out(config, nlp)
    shards: list[Path] = []
    new = 0
    for shard, is_new in teacher.fill_cache(texts, cache):
        # Training would refuse too, but only after hours of labelling.
        if is_new and not force and RunFolder(output).is_used:
            raise InputError(
                f"{output} holds a run, and {cache} lacks this teacher's labels of this text. "
                "Choose another folder, or give --force."
            )
        if needs_train and not shards:
            paths = dict.fromkeys(["train", "dev"] if needs_dev else ["train"], str(shard))
            config = tried_out(with_tokens_of(nlp, config).merge({"paths": paths}), nlp)
        shards.append(shard)
        new += is_new
    if not shards:
        raise InputError(f"There is no text in {', '.join(files)}.")
    say(f"Shards in {cache}: {new} newly labelled, {len(shards) - new} reused.")
    # A large teacher would take memory from the training.
    del teacher, nlp
    if needs_train:
        config, shards = with_stand_in(config, shards, needs_dev, say)
    if shards:
        config = with_teacher(config, write_index(shards), ratio)
    train(config, output, force, gpu_id, say)
