"""Throughput, latency, start-up and peak memory on one core, and where the time goes.

usage: speed.py [MODEL ...] [--treebank NAME] [--rounds N] [--write]
Pipelines run whole, with their lemmas and entities. The last is the peer of the others. Each
measurement has a new process, and counts its processor time. `--write` puts the tables into
docs/performance.md, from which plot.py draws.
"""

import argparse
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any, NamedTuple

from common import in_new_process, peak_megabytes, treebank_texts, use_one_core

PAGE = Path(__file__).parents[1] / "docs/performance.md"
MODELS = ["en-spacy", "en", "en-trf", "en_core_web_sm"]
# Every so many texts are timed, where all would take a minute.
STRIDES = {"en-trf": 10}
WARM_UP_PARAGRAPHS, CALLS = 200, 700


class Texts(NamedTuple):
    warm_up: list[str]
    paragraphs: list[str]
    sentences: list[str]

    def every(self, stride: int) -> "Texts":
        return Texts(*(texts[::stride] for texts in self))


class Figures(NamedTuple):
    words_a_second: float
    milliseconds_a_call: float
    seconds_to_start: float
    megabytes: float


def timed(function: Callable, *arguments: Any) -> tuple[Any, float]:
    start = process_time()
    return function(*arguments), process_time() - start


def started(model: str) -> Any:
    from spacy_stackparse.loading import load_model

    nlp = load_model(model)
    nlp("This is the first parse.")
    return nlp


def measure(model: str, texts: Texts) -> Figures:
    nlp, start_up = timed(started, model)
    list(nlp.pipe(texts.warm_up))
    words, seconds = timed(sum, map(len, nlp.pipe(texts.paragraphs)))
    calls = [timed(nlp, sentence)[1] for sentence in texts.sentences]
    return Figures(words / seconds, 1000 * median(calls), start_up, peak_megabytes())


def profile(model: str, texts: Texts) -> dict[str, float]:
    """Microseconds a word in each component."""
    nlp = started(model)
    list(nlp.pipe(texts.warm_up))
    docs, spent = timed(list, map(nlp.make_doc, texts.paragraphs))
    seconds = {"tokenizer": spent}
    for name, component in nlp.pipeline:
        stream = map(component, docs)
        if hasattr(component, "pipe"):
            stream = component.pipe(docs, batch_size=nlp.batch_size)
        docs, seconds[name] = timed(list, stream)
    return {name: 1e6 * value / sum(map(len, docs)) for name, value in seconds.items()}


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = ["| " + " | ".join(cells) + " |" for cells in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def write_tables(tables: dict[str, str]) -> None:
    """Each replaces what is between `<!-- NAME -->` and `<!-- end -->`."""
    place = re.compile(r"(<!-- (\w+) -->\n).*?(\n<!-- end -->)", re.DOTALL)
    page = place.sub(lambda found: found[1] + tables[found[2]] + found[3], PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")


def row(model: str, own: Figures, peer: Figures) -> list[str]:
    name = re.sub(r"-[\d.]+$", "", Path(model).name)
    return [
        f"`{name}`",
        f"{round(own.words_a_second, -2):,.0f}",
        f"{own.words_a_second / peer.words_a_second:.2g}",
        f"{own.milliseconds_a_call:.1f}",
        f"{peer.milliseconds_a_call / own.milliseconds_a_call:.2g}",
        f"{own.seconds_to_start:.1f}",
        f"{round(own.megabytes, -1):,.0f}",
    ]


def main(models: list[str], treebank: str, rounds: int, write: bool) -> None:
    use_one_core()
    dev, dev_sentences = treebank_texts(treebank, "dev")
    test, _ = treebank_texts(treebank, "test")
    # Calls get text that the process hasn't seen, so that its caches help only as on new text.
    texts = Texts(dev[:WARM_UP_PARAGRAPHS], test, dev_sentences[-CALLS:])
    own_texts = {model: texts.every(STRIDES.get(model, 1)) for model in models}
    runs = [[in_new_process(measure, *pair) for pair in own_texts.items()] for _ in range(rounds)]
    figures = [Figures(*map(median, zip(*own, strict=True))) for own in zip(*runs, strict=True)]
    header = ["Pipeline", "Words a second", "Ratio", "Milliseconds a call", "Ratio"]
    rows = (row(model, own, figures[-1]) for model, own in zip(own_texts, figures, strict=True))
    tables = {"speed": table([*header, "Seconds to start", "MB"], rows)}
    parts = in_new_process(profile, models[0], own_texts[models[0]])
    names = [f"`{name}`" for name in parts]
    microseconds = ["Microseconds a word", *map("{:.1f}".format, parts.values())]
    tables["profile"] = table(["", *names], [microseconds])
    print(*tables.values(), sep="\n\n")
    if write:
        write_tables(tables)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS)
    parser.add_argument("--treebank", default="en_ewt", help="whose text is parsed")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--write", action="store_true")
    main(**vars(parser.parse_args()))
