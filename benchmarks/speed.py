"""Speed and start-up on one core, against a peer, and where the time goes.

usage: speed.py [MODEL] [PEER]
Each round loads each pipeline in a new process, warms it on EWT dev and times it on EWT test.
"""

import sys
from statistics import median
from time import perf_counter

from common import ewt_paragraphs, in_new_process, use_one_core

ROUNDS = 5
NOT_TIMED = ["ner", "lemmatizer"]


def measure(model: str, warm_up: list[str], texts: list[str]) -> dict[str, float]:
    start = perf_counter()
    from spacy_stackparse.loading import load_model

    nlp = load_model(model, exclude=NOT_TIMED)
    nlp("This is the first parse.")
    start_up = perf_counter() - start
    list(nlp.pipe(warm_up))
    start = perf_counter()
    words = sum(map(len, nlp.pipe(texts)))
    return {"words a second": words / (perf_counter() - start), "seconds to start": start_up}


def profile(model: str, warm_up: list[str], texts: list[str]) -> dict[str, float]:
    """Microseconds a word in each component, and in all of them with and without confidences."""
    from spacy_stackparse.loading import load_model

    nlp = load_model(model)
    list(nlp.pipe(warm_up))
    start = perf_counter()
    docs = list(map(nlp.make_doc, texts))
    seconds = {"tokenizer": perf_counter() - start}
    for name, component in nlp.pipeline:
        start = perf_counter()
        docs = list(component.pipe(docs))
        seconds[name] = perf_counter() - start
    seconds["of which confidences"] = 0.0
    for _, component in nlp.pipeline:
        if hasattr(component, "confidence"):
            # Confidences are computed when annotations are set, so that step shows their cost.
            for first in range(0, len(docs), 80):
                batch = docs[first : first + 80]
                prediction = component.predict(batch)
                for sign, component.confidence in ((1, True), (-1, False)):  # noqa: B020
                    start = perf_counter()
                    component.set_annotations(batch, prediction)
                    seconds["of which confidences"] += sign * (perf_counter() - start)
    return {name: 1e6 * value / sum(map(len, docs)) for name, value in seconds.items()}


def main(model: str = "en", peer: str = "en_core_web_sm") -> None:
    use_one_core()
    texts = ewt_paragraphs("dev")[:200], ewt_paragraphs("test")
    rounds = [[in_new_process(measure, m, *texts) for m in (model, peer)] for _ in range(ROUNDS)]
    for name in rounds[0][0]:
        ours, theirs = (median(pair[side][name] for pair in rounds) for side in (0, 1))
        ratio = median(a[name] / b[name] for a, b in rounds)
        print(f"{name}: {ours:,.1f} against {theirs:,.1f}, which is {ratio:.2f} times")
    for name, microseconds in in_new_process(profile, model, *texts).items():
        print(f"{name}: {microseconds:.1f} microseconds a word")


if __name__ == "__main__":
    main(*sys.argv[1:])
