"""Converting a checkpoint once, into a cache that processes share."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from filelock import FileLock

from ...errors import InputError
from ..runtime.session import Session
from .bert_graph import embedding_graph, layer_graph
from .checkpoint import FILES, Checkpoint

# Part of every cached folder's name: raise it when a conversion's result changes.
_CACHE_VERSION = 1
_SAMPLE_WINDOWS, _SAMPLE_LENGTH = 24, 20
# Vocabularies list their commonest pieces first.
_COMMON_SHARE = 0.2


def converted(checkpoint: Checkpoint, depth: int) -> Path:
    """The folder with the graphs of the lowest layers."""
    paths = [(checkpoint.folder / name).resolve() for name in FILES]
    stamps = [(str(p), p.stat().st_size, p.stat().st_mtime_ns) for p in paths if p.exists()]
    return _cached([stamps, depth], lambda target: _convert(checkpoint, depth, target))


def converted_from_memory(files: Mapping[str, bytes], name: str, depth: int) -> Path:
    """For a transformer that is saved inside its pipeline."""

    def convert(target: Path) -> None:
        with tempfile.TemporaryDirectory(dir=target) as folder:
            for file in files.keys() & FILES:
                Path(folder, file).write_bytes(files[file])
            _convert(Checkpoint(Path(folder), name), depth, target)

    digests = {file: hashlib.sha256(files[file]).hexdigest() for file in sorted(files)}
    return _cached([digests, depth], convert)


def _cached(key: object, make: Callable[[Path], None]) -> Path:
    from huggingface_hub.constants import HF_ASSETS_CACHE

    name = hashlib.sha256(json.dumps([_CACHE_VERSION, key]).encode()).hexdigest()[:24]
    folder = Path(HF_ASSETS_CACHE, "spacy_stackparse", name)
    if folder.is_dir():
        return folder
    partial = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Of the processes that start together, one converts and the others wait for it.
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                try:
                    make(partial)
                    os.replace(partial, folder)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
    except OSError as error:
        raise InputError(
            f"Can't keep the converted transformer in {folder.parent}: {error.strerror}. "
            "Set HF_ASSETS_CACHE to a folder that can be written."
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
    fingerprint = hashlib.sha256()
    for number in range(depth):
        arrays = checkpoint.arrays(f"encoder.layer.{number}.")
        fingerprint.update(arrays["output.dense.weight"].astype(np.float16).tobytes())
        output, *samples = Session(layer_graph(arrays, config))(states, lengths)
        (target / f"{number + 1}.onnx").write_bytes(layer_graph(arrays, config, [states, *samples]))
        states = output
    about = {"depth": depth, "positions": room, "fingerprint": fingerprint.hexdigest()[:24]}
    (target / "about.json").write_text(json.dumps(about), encoding="utf-8")
