"""`stackparse evaluate`"""

from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from ..batch.pipeline_choice import PipelineChoice
from ..corpus.files import write_text
from ..corpus.options import Options
from ..corpus.outputs import check_output
from ..corpus.streams import Corpus
from ..errors import InputError
from ..evaluation import html as page
from ..evaluation import report
from ..evaluation.alignment import Alignment, Side
from ..evaluation.systems import as_trained, known_words, predict, read_gold, read_output
from . import common
from .common import MODEL_HELP, notice, print_json, print_tables, with_progress


def evaluate(
    gold: common.Gold,
    model: Annotated[str | None, typer.Option("--model", "-m", help=MODEL_HELP)] = None,
    system: Annotated[str | None, typer.Option(help="Any tool's output, to score as is.")] = None,
    raw: common.Raw = False,
    train: Annotated[
        str | None, typer.Option(help="The training corpus, which tells the known words.")
    ] = None,
    tagset: common.Tagset = None,
    tag_column: common.TagColumn = None,
    system_column: common.SystemColumn = None,
    genre: common.Genre = None,
    coarse: Annotated[
        str | None, typer.Option(help="A coarse tagset: stts, penn or a two-column file.")
    ] = None,
    ignore_punct: common.IgnorePunct = False,
    json: common.Json = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also save the JSON object to a file.")
    ] = None,
    html: Annotated[Path | None, typer.Option(help="Also write a report page.")] = None,
    encoding: common.Encoding = "utf-8",
    enhanced: Annotated[
        bool, typer.Option("--enhanced", help="Add the enhanced graph to the trees, for ELAS.")
    ] = False,
    threads: common.Threads = 1,
) -> None:
    """Score a pipeline, or another tool's output, and show where its errors are."""
    if (model is None) == (system is None):
        raise InputError("Give either --model or --system.")
    if output and html and output.resolve() == html.resolve():
        raise InputError(f"--output and --html are both {output}.")
    if enhanced and not model:
        raise InputError("--enhanced goes with --model. A system's DEPS column is always scored.")
    nlp = PipelineChoice(model, enhanced=enhanced, threads=threads).load() if model else None
    corpora = [Corpus(name, options=Options(encoding)) for name in (gold, system, train) if name]
    others = [*(common.model_files(nlp) if nlp else ()), *([Path(coarse)] if coarse else ())]
    for path in filter(None, (output, html)):
        check_output(path, corpora, others)
    sentences = read_gold(Corpus(gold, options=Options(encoding, tag_column, tagset)))
    known = known_words(nlp, Corpus(train, options=Options(encoding)) if train else None)
    if nlp is None:
        options = Options(encoding, system_column, tagset)
        predicted = read_output(Corpus(system or "", options=options), sentences)
    else:
        sentences = sentences if raw else as_trained(nlp, sentences)
        predicted = list(with_progress(predict(nlp, sentences, raw, tagset)))
    result = report.evaluate(
        Alignment(Side(sentences), Side(predicted)),
        tagset=tagset,
        known=known,
        genre_key=genre,
        coarse=coarse,
        ignore_punct=ignore_punct,
    )
    if output:
        write_text(output, dumps(result.scores, indent=2) + "\n")
    if html:
        write_text(html, page.render(result, f"{model or system} on {gold}"))
    if json:
        print_json(result.scores)
        return
    if known is None:
        notice("For the accuracy on known and unknown words, give --train CORPUS.")
    # The headline comes last, where it stays on the screen.
    print_tables([*result.error_tables(), *reversed(list(result.summary_tables()))])
