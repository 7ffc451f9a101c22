"""`stackparse adapt`"""

from collections.abc import Container, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.language import Language
from thinc.api import fix_random_seed
from tqdm import tqdm

from ..adaptation.self_training import Adaptation
from ..annotating import extra_tagsets
from ..annotations import TREEBANK_TAGSETS
from ..corpus.options import Options
from ..corpus.sentence import Sentence
from ..corpus.streams import Corpus
from ..corpus.tagsets import mostly_among
from ..dependencies import require
from ..errors import InputError
from ..evaluation.alignment import Alignment, Side
from ..evaluation.report import Table, evaluate
from ..evaluation.systems import as_trained, known_words, predict, read_gold
from ..loading import load_model
from ..training.checkpoints import Checkpoints
from . import common
from .common import check_new_folder, notice, print_tables, save_pipeline, with_progress


def adapt(
    model: common.ModelArgument,
    output: Annotated[Path, typer.Argument(metavar="OUT", help="A new folder.")],
    text: Annotated[
        list[str] | None, typer.Option(metavar="RAW", help="Unlabelled text. Repeatable.")
    ] = None,
    tagged: Annotated[
        str | None, typer.Option(metavar="CORPUS", help="A corpus whose tags to learn.")
    ] = None,
    dev: Annotated[
        str | None, typer.Option(metavar="GOLD", help="A corpus to score before and after.")
    ] = None,
    tagset: common.Tagset = None,
    tag_column: common.TagColumn = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the data.")] = 4,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the training.")] = 0,
    text_column: common.TextColumn = None,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Copy a pipeline, adapted to a new genre. Resumes if run again."""
    require("torch", "Adapting")
    if not (text or tagged):
        raise InputError("Give --text, --tagged or both.")
    check_new_folder(output)
    options = Options(encoding, tag_column, tagset)
    corpora = [
        Corpus(raw, None, Options(encoding, text_column=text_column), "text") for raw in text or ()
    ]
    files = [file for corpus in corpora for file in corpus.files]
    nlp = load_model(model)
    adaptation = Adaptation(nlp)
    gold = as_trained(nlp, read_gold(Corpus(dev, options=options))) if dev else []
    if tagged:
        adaptation.add_tagged(as_trained(nlp, read_gold(Corpus(tagged, options=options))), tagset)
    if tagset and not adaptation.tags_of(tagset):
        raise InputError(f"The model has no tagset '{tagset}', and no --tagged corpus brings it.")
    if tagset and dev:
        dev_tags = (word.get(tagset) for sentence in gold for word in sentence.words)
        if not mostly_among(dev_tags, adaptation.tags_of(tagset)):
            # --tagset describes the tagged corpus alone.
            gold, tagset = as_trained(nlp, read_gold(Corpus(dev, options=Options(encoding)))), None
    known = known_words(nlp, None)
    before = _scores(nlp, gold, tagset, known)

    items = (item for corpus in corpora for *_, found in corpus.items(nlp.vocab) for item in found)
    if not sum(map(len, with_progress(adaptation.add_text(items)))) and files:
        raise InputError(f"There is no text in {', '.join(text or ())}.")
    fix_random_seed(seed)
    name = f".{output.resolve().name}-checkpoint-{adaptation.identity(epochs, seed)}"
    checkpoints = Checkpoints(output.resolve().with_name(name))
    notice(f"Training on {adaptation.words:,} words; {adaptation.grow():,} join the lexicon.")
    with tqdm(unit=" steps", disable=None) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        adaptation.train(epochs, seed, checkpoints, report)
    save_pipeline(nlp, output)
    checkpoints.clear()
    notice(f"Wrote {output}.")

    after = _scores(nlp, gold, tagset, known)
    if after:
        rows = [{"measure": m, "before": before.get(m), "after": after[m]} for m in after]
        print_tables([Table.of(f"On {dev}", rows)])
        if worse := [m for m in after if after[m] < before.get(m, 0)]:
            notice(f"Warning: the adapted pipeline is worse in: {'; '.join(worse)}.")


def _scores(
    nlp: Language, gold: Sequence[Sentence], tagset: str | None, known: Container[str] | None
) -> dict[str, Any]:
    """Words are known or unknown by the lexicon before adaptation."""
    if not gold:
        return {}
    alignment = Alignment(Side(gold), Side(predict(nlp, gold, raw=False)))
    scores = evaluate(alignment, tagset=tagset, known=known).scores
    name, tagging = scores["tagset"], scores["tagging"]
    kinds = {"all": "accuracy", "known": "known", "unknown": "unknown"}
    is_predicted = name in (*TREEBANK_TAGSETS, *extra_tagsets(nlp))
    found = {f"{name}, {kind} words": tagging[key] for kind, key in kinds.items() if is_predicted}
    found |= {"UAS": scores["uas"], "LAS": scores["las"]}
    return {measure: value for measure, value in found.items() if value is not None}
