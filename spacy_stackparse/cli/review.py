"""`stackparse review`"""

from typing import Annotated

import typer

from ..batch.in_process import items_of, text_of
from ..corpus.files import is_stream
from ..corpus.options import Options
from ..corpus.outputs import check_output
from ..corpus.streams import Corpus, output_file, write
from ..errors import InputError
from ..evaluation.context import parse_in_context
from ..evaluation.repeats import SeenTexts
from ..evaluation.review import Review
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
    notice_skipped_files,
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
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="CORPUS", help="Sentences that are already done. Repeatable."),
    ] = None,
    max_length: Annotated[
        int | None, typer.Option(min=1, help="Pass over sentences of more words than this.")
    ] = None,
    prose_only: Annotated[
        bool, typer.Option(help="Pass over addresses, tables, code and the like.")
    ] = True,
    force: Annotated[bool, typer.Option("--force", "-F", help="Replace OUT.conllu.")] = False,
) -> None:
    """Pick the sentences most worth correcting, and mark their doubtful decisions."""
    corpus = Corpus(raw, from_, Options(encoding, text_column=text_column), "text")
    notice_skipped_files(corpus)
    excluded = [Corpus(name, None, Options(encoding), "text") for name in exclude or ()]
    path, format = output_file(output, default="conllu")
    nlp = load_model(model)
    check_output(path, [corpus, *excluded], model_files(nlp))
    if not (force or is_stream(path)) and path.exists() and path.stat().st_size:
        raise InputError(
            f"{path} already exists, and may hold your corrections. Choose another name, or give "
            "--force to replace it."
        )
    if not any(isinstance(c, Calibrated) and c.confidence for _, c in nlp.pipeline):
        raise InputError(f"'{model}' gives no confidences.")
    done = SeenTexts(map(text_of, items_of(excluded, nlp.vocab)))
    choice = Review(top, threshold, max_length, done, prose_only)
    chosen = choice.choose(parse_in_context(nlp, corpus, with_progress))
    write(chosen, path, format, Options(lang=nlp.lang, extra_tags=extra_tags))
    words = sum(len(sentence.words) for sentence in chosen)
    notice(f"Picked {len(chosen):,} sentences, {words:,} words. Doubts have Check= in MISC.")
    if choice.passed_over:
        counts = (f"{count:,} {reason}" for reason, count in choice.passed_over.most_common())
        notice(f"Passed over: {', '.join(counts)}.")
    if len(chosen) < top and choice.passed_over["not prose"]:
        notice("To pick from what isn't prose too, give --no-prose-only.")
