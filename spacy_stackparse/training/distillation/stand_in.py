"""With no treebank, some of the teacher's labels stand in for its training and dev files."""

from collections.abc import Sequence
from pathlib import Path

from spacy.vocab import Vocab
from thinc.api import Config

from ...corpus import docbin
from ...corpus.files import write_bytes
from ...errors import InputError
from ..from_config import Say
from .cache import named_after, read_shard

# About 400,000 words. Training holds these in memory, and reads the rest from disk.
_MAX_SHARDS = 100
_DEV_ONE_IN, _MAX_DEV_DOCS = 20, 100
_FEW_WORDS = 50_000


def lacks_treebank(config: Config) -> bool:
    is_used = "${paths.train}" in config.to_str(interpolate=False)
    return is_used and config["paths"].get("train") is None


def with_stand_in(
    config: Config, shards: Sequence[Path], needs_dev: bool, say: Say
) -> tuple[Config, list[Path]]:
    """The config with files that are taken from across the text, and the shards that are left."""
    # A text that repeats itself has the same shard twice.
    distinct, vocab = list(dict.fromkeys(shards)), Vocab()
    chosen = [distinct[i] for i in _spread(min(_MAX_SHARDS, len(distinct)), len(distinct))]
    docs = [doc for shard in chosen for doc in read_shard(shard, vocab)]
    config, parts = config.copy(), {"train": docs}
    if needs_dev:
        if len(docs) < 2:
            raise InputError("The text is too short to both learn from and score. Give more.")
        count = min(_MAX_DEV_DOCS, max(1, len(docs) // _DEV_ONE_IN))
        parts["dev"] = [docs.pop(i) for i in reversed(_spread(count, len(docs)))][::-1]
    for role, part in parts.items():
        path = named_after(shards, f"-{role if needs_dev else 'train-and-dev'}.spacy")
        with write_bytes(path) as stream:
            stream.write(docbin.to_bytes(part))
        config["paths"][role] = str(path)
    if (words := sum(map(len, docs))) < _FEW_WORDS:
        say(f"Only {words:,} words to learn from. A good student needs over 100,000.")
    if needs_dev:
        say(f"The scores measure agreement with the teacher, on the held-out {path}.")
    return config, [shard for shard in shards if shard not in chosen]


def _spread(count: int, total: int) -> list[int]:
    return [(2 * i + 1) * total // (2 * count) for i in range(count)]
