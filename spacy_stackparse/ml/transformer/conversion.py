"""Converting a checkpoint once, into a cache that processes share."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np
from filelock import FileLock

from ...errors import InputError
from ..runtime.session import Session
from .bert_graph import embedding_graph, layer_graph
from .checkpoint import FILES, Checkpoint

# Part of every converted folder's name: raise it when a conversion's result changes.
_CACHE_VERSION = 2
_SAMPLE_WINDOWS, _SAMPLE_LENGTH = 24, 20
# Vocabularies list their commonest pieces first.
_COMMON_SHARE = 0.2


def converted(checkpoint: Checkpoint, depth: int) -> Path:
    """The folder with the graphs of the lowest layers.

    It is found by the hub's name and commit, or else by content, so both caches can be moved.
    """
    source = checkpoint.folder.resolve()
    convert = partial(_convert, checkpoint, depth)
    if source.parent.name == "snapshots" and source.parents[1].name.startswith("models--"):
        return _made(_cache() / source.parents[1].name / source.name, depth, convert)
    home = _by_content((source / name).open("rb") for name in FILES if (source / name).exists())

    def replace(target: Path) -> None:
        convert(target)
        # What the folder held before is of no more use.
        for note in home.parent.glob("*/source"):
            with suppress(OSError):
                if note.parent != home and note.read_bytes() == bytes(source):
                    shutil.rmtree(note.parent)
        (home / "source").write_bytes(bytes(source))

    return _made(home, depth, replace)


def converted_from_memory(files: Mapping[str, bytes], name: str, depth: int) -> Path:
    """For a transformer that is saved inside its pipeline."""
    home = _by_content(BytesIO(files[file]) for file in FILES if file in files)
    return _made(home, depth, lambda to: _convert(Checkpoint.unpack(files, name, to), depth, to))


def _cache() -> Path:
    from huggingface_hub.constants import HF_ASSETS_CACHE

    return Path(HF_ASSETS_CACHE, "spacy_stackparse")


def _by_content(files: Iterable[BinaryIO]) -> Path:
    digest = hashlib.sha256()
    for file in files:
        with file:
            while block := file.read(1 << 20):
                digest.update(block)
    return _cache() / "local" / digest.hexdigest()[:40]


def _made(home: Path, depth: int, make: Callable[[Path], None]) -> Path:
    """Once it is there nothing is written, so a cache can be read-only."""
    folder = home / f"layers-{depth}-v{_CACHE_VERSION}"
    unfinished = folder.with_suffix(".partial")
    try:
        if folder.is_dir():
            return folder
        home.mkdir(parents=True, exist_ok=True)
        # Of the processes that start together, one converts and the others wait for it.
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                shutil.rmtree(unfinished, ignore_errors=True)
                unfinished.mkdir()
                try:
                    make(unfinished)
                    os.replace(unfinished, folder)
                finally:
                    shutil.rmtree(unfinished, ignore_errors=True)
    except OSError as error:
        raise InputError(
            f"Can't keep the converted transformer in {_cache()}: {error.strerror or error}. "
            "Set HF_ASSETS_CACHE to a folder that can be written and has room."
        ) from None
    return folder


def _convert(checkpoint: Checkpoint, depth: int, target: Path) -> None:
    if not 0 < depth <= checkpoint.layers:
        raise InputError(
            f"The transformer '{checkpoint.name}' has layers 1 to {checkpoint.layers}."
        )
    config, arrays = checkpoint.config, checkpoint.arrays("embeddings.")
    table = arrays.pop("word_embeddings.weight").astype(np.float16)
    np.save(target / "pieces.npy", table, allow_pickle=False)
    (target / "tokenizer.json").write_text(checkpoint.tokenizer(), encoding="utf-8")
    graph = embedding_graph(arrays, config, checkpoint.first_position)
    (target / "0.onnx").write_bytes(graph)
    room = len(arrays["position_embeddings.weight"]) - checkpoint.first_position

    # Which features are huge hardly depends on the text, so a jumble of common pieces shows it.
    lengths = np.full(_SAMPLE_WINDOWS, min(room, _SAMPLE_LENGTH))
    numbers = np.arange(lengths.sum())
    common = len(table) if len(table) < 10_000 else int(_COMMON_SHARE * len(table))
    pieces = table[numbers * 7919 % common].astype(np.float32)
    (states,) = Session(graph)(pieces, numbers % lengths[0])
    fingerprint, moments = hashlib.sha256(), []
    for index in range(depth):
        arrays = checkpoint.layer(index)
        fingerprint.update(arrays["output.dense.weight"].astype(np.float16).tobytes())
        output, *inputs = Session(layer_graph(arrays, config))(states, lengths)
        moments.append(np.array([[x.mean(axis=0), x.std(axis=0)] for x in (states, *inputs)]))
        (target / f"{index + 1}.onnx").write_bytes(layer_graph(arrays, config, moments[-1]))
        states = output
    np.save(target / "moments.npy", moments, allow_pickle=False)
    about = {"depth": depth, "positions": room, "fingerprint": fingerprint.hexdigest()[:24]}
    (target / "about.json").write_text(json.dumps(about), encoding="utf-8")
