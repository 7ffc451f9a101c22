"""`stackparse cross-validate`"""

from pathlib import Path
from typing import Annotated

import typer
from spacy.cli._util import show_validation_error

from ..corpus.options import Options
from ..corpus.streams import Corpus
from ..errors import require
from ..evaluation.analysis import mean_and_deviation
from ..evaluation.report import Table
from ..evaluation.systems import read_gold
from ..training import cross_validation
from . import common
from .common import notice, print_json, print_tables, read_config


def cross_validate(
    context: typer.Context,
    config: Annotated[Path, typer.Argument(metavar="CONFIG", help="A training config.")],
    corpus: Annotated[str, typer.Argument(metavar="CORPUS", help="PATH or FORMAT:PATH.")],
    folds: Annotated[int, typer.Option(min=2, help="The number of contiguous folds.")] = 10,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="Where finished folds are kept. By default CONFIG.folds."
        ),
    ] = None,
    tagset: common.Tagset = None,
    tag_column: common.TagColumn = None,
    json: common.Json = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Train and score on each fold. Takes config overrides, and resumes if run again."""
    require("torch", "Training")
    settings = read_config(config, context.args)
    sentences = read_gold(Corpus(corpus, options=Options(encoding, tag_column, tagset)))
    state, rows = output or config.with_suffix(".folds"), []
    with show_validation_error(config):
        for row in cross_validation.cross_validate(settings, sentences, folds, tagset, state):
            notice(f"Fold {row['fold']} of {folds} is done, and kept in {state}.")
            rows.append(row)
    mean, deviation = mean_and_deviation(rows, cross_validation.COLUMNS)
    if json:
        print_json({"folds": rows, "mean": mean, "deviation": deviation})
    else:
        summary = [{"fold": "mean", **mean}, {"fold": "deviation", **deviation}]
        print_tables([Table.of("Tagging and attachment by fold", rows + summary)])
