"""With no treebank, some of the teacher's labels stand in for its training and dev files."""

from dataclasses import dataclass
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Config

from ...corpus import docbin
from ...corpus.files import write_bytes
from ...errors import InputError
from .cache import read_index, read_shard, write_index

# About 400,000 words. Training holds these in memory, and reads the rest from disk.
_MAX_SHARDS = 100
_DEV_ONE_IN = 20
_MAX_DEV_DOCS = 100


@dataclass
class StandIn:
    train: Path
    dev: Path | None
    rest: Path | None  # the index of the shards that are in neither
    words: int  # of `train`


def lacks_treebank(config: Config) -> bool:
    is_used = "${paths.train}" in config.to_str(interpolate=False)
    return is_used and config["paths"].get("train") is None


def with_corpora(config: Config, train: Path, dev: Path | None) -> Config:
    config = config.copy()
    config["paths"]["train"] = str(train)
    if dev is not None:
        config["paths"]["dev"] = str(dev)
    return config


def write_stand_in(index: Path, needs_dev: bool) -> StandIn:
    """Both files are taken from across the text, and lie beside `index`."""
    shards = read_index(index)
    # A text that repeats itself has the same shard twice.
    distinct, vocab = list(dict.fromkeys(shards)), Vocab()
    chosen = [distinct[i] for i in _spread(min(_MAX_SHARDS, len(distinct)), len(distinct))]
    docs = [doc for shard in chosen for doc in read_shard(shard, vocab)]
    dev = None
    if needs_dev:
        if len(docs) < 2:
            raise InputError("The text is too short to both learn from and score. Give more.")
        count = min(_MAX_DEV_DOCS, max(1, len(docs) // _DEV_ONE_IN))
        held_out = [docs.pop(i) for i in reversed(_spread(count, len(docs)))]
        dev = _write(index, "dev", held_out[::-1])
    train = _write(index, "train" if needs_dev else "train-and-dev", docs)
    rest = [shard for shard in shards if shard not in chosen]
    return StandIn(train, dev, write_index(rest) if rest else None, sum(map(len, docs)))


def _spread(count: int, total: int) -> list[int]:
    return [(2 * i + 1) * total // (2 * count) for i in range(count)]


def _write(index: Path, part: str, docs: list[Doc]) -> Path:
    path = index.with_name(f"{index.stem}-{part}.spacy")
    with write_bytes(path) as stream:
        stream.write(docbin.to_bytes(docs))
    return path
