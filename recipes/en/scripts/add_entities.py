"""Give a trained pipeline a `stack_ner`. Nothing else in it changes.

The encoder reads each text once, and its states are kept in memory for all the epochs.
"""

import gc
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import spacy
import srsly
import torch
import typer
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.vocab import Vocab
from thinc.api import fix_random_seed

from spacy_stackparse.ml.attributes import table_sizes
from spacy_stackparse.ml.network import network_of
from spacy_stackparse.ml.weights import Weights
from spacy_stackparse.training.muon import create_muon
from spacy_stackparse.training.schedules import warmup_decay

BATCH_WORDS, PEAK_RATE, DROPOUT = 1500, 0.012, 0.2
EMBED_WIDTH, OWN_WORDS, VECTOR_NORM = 32, 8000, 6
CASES = {str.lower: 0.75, str.upper: 0.125, str.title: 0.125}
NAMES = {"PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "PRODUCT", "EVENT", "WORK_OF_ART"}
NUMBERED = 0.15
# The share of texts that get spaCy's tokens, which en-spacy reads.
SPACY_TOKENS = 0.35

# A text in pieces, each with its label or "".
Pieces = list[tuple[str, str]]


class Labelled(NamedTuple):
    text: str
    entities: list[tuple[int, int, str]]

    def pieces(self) -> Pieces:
        found, done = [], 0
        for start, end, label in self.entities:
            found += [(self.text[done:start], ""), (self.text[start:end], label)]
            done = end
        return [*found, (self.text[done:], "")]


def joined(pieces: Pieces) -> Labelled:
    text, entities = "", []
    for piece, label in pieces:
        if label:
            entities.append((len(text), len(text) + len(piece), label))
        text += piece
    return Labelled(text, entities)


def kind_of_name(name: str, label: str) -> tuple[str, bool, bool, bool]:
    """Names of one kind can stand in each other's places."""
    return label, name.lower().startswith("the "), name.endswith(("'s", "’s")), name.endswith("s")


def altered_copies(texts: list[Labelled], recased: float, renamed: float) -> Iterator[Labelled]:
    """All have names from other texts, so that the context must tell an entity's type."""
    names = defaultdict(list)
    for name, label in sorted({piece for text in texts for piece in text.pieces()}):
        if label in NAMES:
            names[kind_of_name(name, label)].append(name)
    cases = random.choices(list(CASES), list(CASES.values()), k=int(recased * len(texts)))
    with_entities = [text for text in texts if text.entities]
    for case in [*cases, *[str] * int(renamed * len(texts))]:
        pieces = random.choice(with_entities).pieces()
        pieces = [(random.choice(names.get(kind_of_name(*p), p[:1])), p[1]) for p in pieces]
        yield joined([(case(text), label) for piece in pieces for text, label in numbered(*piece)])


def numbered(text: str, label: str) -> Pieces:
    """The texts have few numbers after #, and the encoder takes that sign for a currency's."""
    if label == "CARDINAL" and text.isdigit() and random.random() < NUMBERED:
        return [("#", ""), (str(int(10 ** random.uniform(0, 5))), label)]
    return [(text, label)]


def encoded_examples(nlp: Language, texts: Iterable[Labelled]) -> list[Example]:
    """Each text is one sentence. An entity that the tokens don't fit teaches nothing."""
    stock, examples = spacy.blank(nlp.lang, vocab=nlp.vocab).tokenizer, []
    for text, entities in texts:
        doc = (stock if random.random() < SPACY_TOKENS else nlp.tokenizer)(text)
        words, spaces = [t.text for t in doc], [bool(t.whitespace_) for t in doc]
        predicted, reference = (Doc(nlp.vocab, words, spaces) for _ in range(2))
        spans = [(reference.char_span(*entity), entity) for entity in entities]
        unfit = {
            token.i
            for span, entity in spans
            for token in (() if span else reference.char_span(*entity, alignment_mode="expand"))
        }
        reference.set_ents(
            [s for s, _ in spans if s], missing=[reference[i : i + 1] for i in unfit]
        )
        examples.append(Example(predicted, reference))
    for _ in nlp.get_pipe("stack_encoder").pipe(example.predicted for example in examples):
        pass
    return examples


class WithVectors(torch.nn.Module):
    """In training, a word's embedding is its projected vector, plus a common word's own row."""

    def __init__(self, own: torch.nn.Embedding, has_own: np.ndarray, vectors: np.ndarray) -> None:
        super().__init__()
        self.own, self.rows = own, torch.tensor((has_own.cumsum() - 1) * has_own)
        self.vectors = VECTOR_NORM * torch.nn.functional.normalize(torch.tensor(vectors))
        self.dropout = torch.nn.Dropout(DROPOUT)
        self.projection = torch.nn.Linear(vectors.shape[1], own.embedding_dim, bias=False)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.own(self.rows[ids]) + self.projection(self.dropout(self.vectors[ids]))


@contextmanager
def knowing_names(model: Any, vocab: Vocab, count: int) -> Iterator[None]:
    """Widen the table of words by the commonest that have a capital, and train it on vectors."""
    names: dict[int, str] = {}
    for form in map(vocab.strings.__getitem__, vocab.vectors.key2row):
        if len(names) < count and form.isalpha() and form[0].isupper():
            names.setdefault(get_string_id(form.lower()), form)
    own, *others = model.attrs["known_values"]
    keys = np.union1d(own, np.array(list(names), np.uint64))
    rows = vocab.vectors.find(keys=[names.get(key, key) for key in keys.tolist()])
    vectors = vocab.vectors.data[rows] * (rows >= 0)[:, None]
    model.attrs["known_values"] = [keys, *others]
    network = network_of(model)
    module = network.trainer.module
    table = module.tables[0] = WithVectors(module.tables[0], np.isin(keys, own), vectors)
    yield
    with torch.no_grad():
        module.tables[0] = torch.nn.Embedding.from_pretrained(table.eval()(torch.arange(len(keys))))
    sizes = network.sizes | {"table_sizes": table_sizes([keys, *others])}
    network.weights = Weights(sizes, network.weights.arrays)


def add_ner(
    nlp: Language, examples: list[Example], vectors: Vocab, names: int, epochs: int, width: int
) -> None:
    if "stack_ner" in nlp.component_names:
        nlp.remove_pipe("stack_ner")
    encoder = nlp.get_pipe("stack_encoder").model
    model = {
        "tok2vec": {"width": encoder.get_dim("nO"), "upstream": "stack_encoder"},
        "bottleneck_width": width - EMBED_WIDTH,
        "embed_width": EMBED_WIDTH,
        "lstm_width": width,
        "vocabulary_size": OWN_WORDS,
    }
    ner: Any = nlp.add_pipe("stack_ner", config={"model": model})
    ner.initialize(lambda: examples, nlp=nlp)
    shuffled = (random.sample(examples, len(examples)) for _ in range(epochs))
    batches = [list(minibatch_by_words(epoch, BATCH_WORDS)) for epoch in shuffled]
    optimizer = create_muon(warmup_decay(PEAK_RATE, sum(map(len, batches))))
    with knowing_names(ner.model, vectors, names):
        for number, epoch in enumerate(batches, 1):
            losses: dict[str, float] = {}
            for batch in epoch:
                ner.update(batch, drop=DROPOUT, sgd=optimizer, losses=losses)
                optimizer.step_schedules()
            print(f"Epoch {number}: loss {losses['stack_ner']:.0f}", flush=True)
    network = network_of(ner.model)
    network.half_precision = True
    network.set_fast(True)


def main(
    pipeline: Path,
    labels: Annotated[Path, typer.Argument(help="What label_entities.py wrote.")],
    out: Path,
    vectors: Annotated[str, typer.Option(help="A pipeline with static word vectors.")],
    names: Annotated[int, typer.Option(help="How many of its words to keep.")] = 40_000,
    recased: Annotated[float, typer.Option(help="Copies in another case, for each text.")] = 0.25,
    renamed: Annotated[float, typer.Option(help="Copies with other names, for each text.")] = 0.5,
    epochs: int = 3,
    width: Annotated[int, typer.Option(help="That of the BiLSTM and of its input.")] = 128,
) -> None:
    fix_random_seed(0)
    # Hundreds of thousands of objects stay to the end, and each collection would visit them all.
    gc.set_threshold(100_000)
    nlp = spacy.load(pipeline)
    strings = sorted(nlp.vocab.strings)
    texts = [Labelled(**record) for record in srsly.read_jsonl(labels)]
    examples = encoded_examples(nlp, [*texts, *altered_copies(texts, recased, renamed)])
    add_ner(nlp, examples, spacy.load(vectors).vocab, names, epochs, width)
    out.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(out)
    # The vocab has taken in every word of the texts, and the pipeline needs none of them.
    srsly.write_json(out / "vocab/strings.json", strings)


if __name__ == "__main__":
    typer.run(main)
