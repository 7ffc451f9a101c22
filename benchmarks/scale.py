"""Time and peak memory on one core as the input grows: one long text, a stream, a conversion.

usage: scale.py [MODEL]
"""

import sys
import tempfile
from itertools import cycle
from pathlib import Path
from time import perf_counter

from common import ASSETS, ewt_paragraphs, in_new_process, peak_megabytes, use_one_core


def one_text(model: str, text: str) -> tuple[float, float]:
    from spacy_stackparse.loading import load_model

    nlp = load_model(model)
    nlp("This warms it up.")
    start = perf_counter()
    nlp(text)
    return perf_counter() - start, peak_megabytes()


def stream(model: str, texts: list[str]) -> list[int]:
    from spacy_stackparse.loading import load_model

    peaks: list[int] = []
    words = 0
    for doc in load_model(model).pipe(cycle(texts)):
        words += len(doc)
        if words >= 200_000 * (len(peaks) + 1):
            peaks.append(round(peak_megabytes()))
        if len(peaks) == 5:
            break
    return peaks


def convert(copies: int, suffix: str) -> tuple[float, float]:
    from spacy_stackparse.cli.convert import convert

    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.conllu")
        with source.open("wb") as file:
            file.writelines([(ASSETS / "en_ewt-ud-train.conllu").read_bytes()] * copies)
        start = perf_counter()
        convert(str(source), str(Path(folder, "out" + suffix)))
        return perf_counter() - start, peak_megabytes()


def report(name: str, small: tuple[float, float], large: tuple[float, float]) -> None:
    times = f"{small[0]:.1f} and {large[0]:.1f} s, which is {large[0] / small[0]:.1f} times"
    print(f"{name}: {times}; {small[1]:.0f} and {large[1]:.0f} MB", flush=True)


def main(model: str = "en") -> None:
    use_one_core()
    texts = ewt_paragraphs("train")
    words = " ".join(texts).split()
    sizes = (in_new_process(one_text, model, " ".join(words[:n])) for n in (10_000, 100_000))
    report("One text of 10,000 and of 100,000 words", *sizes)
    print("Streaming, MB after each 200,000 words:", *in_new_process(stream, model, texts))
    for suffix in (".vrt", ".spacy"):
        copies = (in_new_process(convert, n, suffix) for n in (1, 10))
        report(f"Converting 1 and 10 copies of EWT train to {suffix}", *copies)


if __name__ == "__main__":
    main(*sys.argv[1:])
