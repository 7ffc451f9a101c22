"""`stackparse adapt`"""

from pathlib import Path
from typing import Annotated

import typer

from ..batch.in_process import extra_tagsets
from ..corpus.options import Options
from ..errors import InputError, require
from ..evaluation.report import Table
from ..loading import load_model
from ..training.adaptation.adapt import Material
from ..training.adaptation.adapt import adapt as adapt_into
from ..training.adaptation.language import load_for_language
from ..training.adaptation.scores import Scores
from . import common
from .common import check_new_folder, chosen_columns, notice, print_tables

# A smaller fall of a score is within what another seed would give.
_NOTABLE_FALL = 0.3


def adapt(
    model: common.ModelArgument,
    output: Annotated[Path, typer.Argument(metavar="OUT", help="A new folder.")],
    trees: Annotated[
        list[str] | None,
        typer.Option(metavar="CORPUS", help="A treebank to learn all of. Repeatable."),
    ] = None,
    text: Annotated[
        list[str] | None, typer.Option(metavar="RAW", help="Unlabelled text. Repeatable.")
    ] = None,
    tagged: Annotated[
        str | None, typer.Option(metavar="CORPUS", help="A corpus whose tags or entities to learn.")
    ] = None,
    dev: Annotated[
        list[str] | None,
        typer.Option(metavar="GOLD", help="A corpus to score before and after. Repeatable."),
    ] = None,
    ignore: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMNS", help="What not to learn from --trees, such as lemma,feats."
        ),
    ] = None,
    learn: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMNS", help="What to learn even in other conventions, such as lemma,deprel."
        ),
    ] = None,
    rehearsal: Annotated[
        float,
        typer.Option(
            min=0, max=10, help="Words with the model's own labels, for each annotated word."
        ),
    ] = 2.4,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="With xx, the language of the data.")
    ] = None,
    tagset: common.Tagset = None,
    tag_column: common.TagColumn = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="Passes over the data. By default, by its size.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the training.")] = 0,
    text_column: common.TextColumn = None,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Copy a pipeline, tuned on your trees, tags or text. Resumes if run again."""
    require("torch", "Adapting")
    if not (trees or text or tagged):
        raise InputError("Give --trees, --tagged or --text, or several of them.")
    if ignore and not trees:
        raise InputError("--ignore is about the columns of --trees.")
    check_new_folder(output)
    nlp = load_for_language(model, lang.lower()) if lang else load_model(model)
    ignored, trusted = (chosen_columns(c, extra_tagsets(nlp)) or [] for c in (ignore, learn))
    named = Options(encoding, tag_column, tagset)
    given = Material(
        trees or (), tagged, text or (), dev or (), named, text_column, ignored, trusted
    )
    scores = adapt_into(nlp, given, output, rehearsal, epochs, seed, notice)
    notice(f"Wrote {output}.")
    for name, (before, after) in scores.items():
        _compare(name, before, after)


def _compare(dev: str, before: Scores, after: Scores) -> None:
    if not after:
        notice(f"Warning: {dev} has no annotation that the model can be scored on.")
        return
    rows = [{"measure": m, "before": before.get(m), "after": after[m]} for m in after]
    print_tables([Table.of(f"On {dev}", rows)])
    if worse := [m for m in after if after[m] < before.get(m, 0) - _NOTABLE_FALL]:
        notice(f"Warning: on {dev}, the adapted pipeline is worse in: {'; '.join(worse)}.")
