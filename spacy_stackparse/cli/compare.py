"""`stackparse compare`"""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus.formats import split_argument
from ..corpus.options import Options
from ..corpus.streams import Corpus
from ..errors import InputError
from ..evaluation import comparison
from ..evaluation.alignment import Alignment, Side
from ..evaluation.systems import as_trained, predict, read_gold, read_output
from ..loading import load_model
from . import common
from .common import print_json, print_tables, with_progress

_SYSTEM_HELP = "A pipeline, or a file of output."


def compare(
    gold: common.Gold,
    a: Annotated[str, typer.Argument(metavar="A", help=_SYSTEM_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help=_SYSTEM_HELP)],
    raw: common.Raw = False,
    tagset: common.Tagset = None,
    tag_column: common.TagColumn = None,
    system_column: common.SystemColumn = None,
    genre: common.Genre = None,
    folds: Annotated[
        int | None, typer.Option(min=2, help="Do the t-test over this many folds, not genres.")
    ] = None,
    ignore_punct: common.IgnorePunct = False,
    trials: Annotated[int, typer.Option(min=1, help="Shuffles in the randomised test.")] = 10_000,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the randomised test.")] = 0,
    json: common.Json = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Test whether B really differs from A."""
    if folds and genre:
        raise InputError("Give either --folds or --genre.")
    sentences = read_gold(Corpus(gold, options=Options(encoding, tag_column, tagset)))
    pipelines = {name: load_model(name) for name in (a, b) if not _is_output(name)}
    if len(pipelines) == len({a, b}) and not raw:
        as_each = [as_trained(nlp, sentences) for nlp in pipelines.values()]
        sentences = as_each[0] if as_each[0] == as_each[-1] else sentences
    gold_side, sides = Side(sentences), []
    for name in (a, b):
        if name in pipelines:
            output = list(with_progress(predict(pipelines[name], sentences, raw, tagset)))
        else:
            options = Options(encoding, system_column, tagset)
            output = read_output(Corpus(name, options=options), sentences)
        sides.append(Alignment(gold_side, Side(output)))
    result = comparison.compare(
        *sides,
        tagset=tagset,
        genre_key=genre,
        folds=folds,
        ignore_punct=ignore_punct,
        trials=trials,
        seed=seed,
    )
    if json:
        print_json(result)
    else:
        print(f"A: {a}\nB: {b}")
        print_tables(comparison.tables(result))


def _is_output(name: str) -> bool:
    path, format = (Path(name), None) if name.startswith("blank:") else split_argument(name)
    if path.is_dir():
        return not any((path / part).exists() for part in ("config.cfg", "model-best"))
    return format is not None or path.exists() or bool(path.suffix)
