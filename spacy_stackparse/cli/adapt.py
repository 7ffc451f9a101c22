"""`stackparse adapt`"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language
from thinc.api import fix_random_seed
from tqdm import tqdm

from ..batch.in_process import Item
from ..corpus.options import Options
from ..corpus.sentence import Sentence
from ..corpus.streams import Corpus
from ..corpus.tagsets import mostly_among
from ..errors import InputError, require
from ..evaluation.report import Table
from ..evaluation.systems import as_trained, known_words, read_gold
from ..loading import load_model
from ..training.adaptation.language import settings_for
from ..training.adaptation.lessons import TREE, Lesson
from ..training.adaptation.scores import dev_scores
from ..training.adaptation.tuning import MIN_CALIBRATION_WORDS, Adaptation
from ..training.calibration import calibrate
from ..training.checkpoints import Checkpoints
from ..training.data.readers import make_example
from . import common
from .common import check_new_folder, notice, print_tables, save_pipeline, with_progress

_GAINS_SHOWN = 6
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
        str | None, typer.Option(metavar="CORPUS", help="A corpus whose tags to learn.")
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
    plain, named = Options(encoding), Options(encoding, tag_column, tagset)
    raw = [Corpus(t, None, Options(encoding, text_column=text_column), "text") for t in text or ()]
    nlp = load_model(model)
    if lang:
        nlp = load_model(model, config=settings_for(nlp, lang.lower()))
        nlp.meta["lang"] = nlp.lang

    def read(corpus: str, options: Options) -> list[Sentence]:
        return as_trained(nlp, read_gold(Corpus(corpus, options=options)))

    golds = {name: read(name, named) for name in dev or ()}
    items = _items(nlp, raw)
    adaptation = Adaptation(nlp, rehearsal)
    ignored = common.chosen_columns(ignore, adaptation.tagsets.known) or []
    ignored = [TREE if column == "deprel" else column for column in ignored]
    for corpus in trees or ():
        # With --tagged, --tagset describes that corpus alone.
        sentences = read(corpus, plain if tagged else named)
        adaptation.add_trees(sentences, None if tagged else tagset, ignored)
    if tagged:
        adaptation.add_tagged(read(tagged, named), tagset)
    tagsets = adaptation.tagsets
    if tagset and tagset not in tagsets.known:
        raise InputError(f"The model has no tagset '{tagset}', and no corpus brings it.")
    if tagset:
        for name, gold in golds.items():
            tags = (word.get(tagset) for sentence in gold for word in sentence.words)
            if not mostly_among(tags, tagsets.known[tagset]):
                golds[name] = read(name, plain)
    if text and not (first := list(islice(items, 1))):
        raise InputError(f"There is no text in {', '.join(text)}.")
    devs = {name: Lesson.of_dev(gold, tagsets) for name, gold in golds.items()}
    known = known_words(nlp, None)
    before = {name: dev_scores(nlp, lesson, tagset, known) for name, lesson in devs.items()}

    dev_words = sum(len(sentence.words) for gold in golds.values() for sentence in gold)
    dev_calibrates = dev_words >= MIN_CALIBRATION_WORDS
    checkpoints = []
    if trees or tagged:
        checkpoints.append(_train(adaptation, output, epochs, seed, calibrates=not dev_calibrates))
    if text:
        # After the annotation, so that the text is labelled by its conventions.
        adaptation = Adaptation(nlp)
        if not sum(map(len, with_progress(adaptation.add_text(chain(first, items))))):
            raise InputError(f"There is no text in {', '.join(text)}.")
        checkpoints.append(_train(adaptation, output, epochs, seed, calibrates=False))
    examples = (make_example(doc) for each in devs.values() for doc in each.docs(nlp.vocab))
    if dev_calibrates and calibrate(nlp, examples):
        notice(f"Calibrated the confidences on {', '.join(devs)}.")
    save_pipeline(nlp, output)
    for each in checkpoints:
        each.clear()
    notice(f"Wrote {output}.")
    for name, lesson in devs.items():
        _compare(name, before[name], dev_scores(nlp, lesson, tagset, known))


def _items(nlp: Language, corpora: Sequence[Corpus]) -> Iterator[Item]:
    """A missing file is noticed at once."""
    found = [corpus for corpus in corpora if corpus.files]
    return (item for corpus in found for *_, items in corpus.items(nlp.vocab) for item in items)


def _train(
    adaptation: Adaptation, output: Path, epochs: int | None, seed: int, calibrates: bool
) -> Checkpoints:
    fix_random_seed(seed)
    rehearsed = adaptation.rehearse(seed)
    name = f".{output.resolve().name}-checkpoint-{adaptation.identity(epochs, seed, calibrates)}"
    checkpoints = Checkpoints(output.resolve().with_name(name))
    beside = f", and {rehearsed:,} with the model's own labels" if rehearsed else ""
    notice(f"Training on {adaptation.words:,} words{beside}.")
    for kind, found in adaptation.grow().items():
        # A feature's absence is a label too.
        found = [item for item in found if not (kind == "features" and item.endswith("="))]
        more = f" and {len(found) - _GAINS_SHOWN:,} more" * (len(found) > _GAINS_SHOWN)
        notice(f"New {kind}: {' '.join(found[:_GAINS_SHOWN])}{more}")
    with tqdm(unit=" steps", disable=None) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        if adaptation.train(epochs, seed, checkpoints, report, calibrates):
            notice("Calibrated the confidences on sentences that were held out at first.")
    return checkpoints


def _compare(dev: str, before: dict[str, float], after: dict[str, float]) -> None:
    if not after:
        notice(f"Warning: {dev} has no annotation that the model can be scored on.")
        return
    rows = [{"measure": m, "before": before.get(m), "after": after[m]} for m in after]
    print_tables([Table.of(f"On {dev}", rows)])
    if worse := [m for m in after if after[m] < before.get(m, 0) - _NOTABLE_FALL]:
        notice(f"Warning: on {dev}, the adapted pipeline is worse in: {'; '.join(worse)}.")
