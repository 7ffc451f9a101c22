"""`stackparse review`"""

from typing import Annotated

import typer

from ..annotating import annotate
from ..corpus.options import Options
from ..corpus.outputs import check_output
from ..corpus.streams import Corpus, as_sentences, output_file, write
from ..errors import InputError
from ..evaluation.review import choose
from ..loading import load_model
from ..pipeline.roles import Calibrated
from .common import (
    Encoding,
    ExtraTags,
    From,
    ModelArgument,
    TextColumn,
    model_files,
    notice,
    with_progress,
)


def review(
    model: ModelArgument,
    raw: Annotated[str, typer.Argument(metavar="RAW", help="Text, or any corpus.")],
    output: Annotated[str, typer.Argument(metavar="OUT.conllu", help="Or - for standard output.")],
    top: Annotated[int, typer.Option(min=1, help="How many sentences to pick.")] = 100,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="Mark decisions with less confidence than this.")
    ] = 0.7,
    from_: From = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    extra_tags: ExtraTags = True,
) -> None:
    """Pick the sentences most worth correcting, and mark their doubtful decisions."""
    corpus = Corpus(raw, from_, Options(encoding, text_column=text_column), "text")
    path, format = output_file(output, default="conllu")
    nlp = load_model(model)
    check_output(path, [corpus], model_files(nlp))
    if not any(isinstance(c, Calibrated) and c.confidence for _, c in nlp.pipeline):
        raise InputError(f"'{model}' gives no confidences.")
    items = (item for *_, found in corpus.items(nlp.vocab) for item in found)
    results = with_progress(annotate(nlp, items, nfc=True, confidence=True))
    chosen = choose(as_sentences(results, confidence=True), top, threshold)
    write(chosen, path, format, Options(lang=nlp.lang, extra_tags=extra_tags))
    notice(f"Picked {len(chosen)} sentences. Doubtful decisions have Check= in MISC.")
