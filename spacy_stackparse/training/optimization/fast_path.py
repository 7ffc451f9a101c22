"""Switching a pipeline to int8 weights, its transformers too."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from spacy.language import Language
from thinc.api import NumpyOps

from ...errors import InputError
from ...ml.network import network_of
from ...ml.transformer.checkpoint import check_family
from ...ml.transformer.frozen import FrozenNetwork, build_frozen_transformer
from ...ml.transformer.tuned import TransformerNetwork
from ...pipeline.networks import layers_of, models


def use_fast_path(nlp: Language, enabled: bool = True) -> None:
    if not list(models(nlp)):
        raise InputError("The fast path is for the stack_ components, and the pipeline has none.")
    for name, component in nlp.components if enabled else ():
        for encoder in [layer for layer in layers_of(component) if layer.name == "stack_encoder"]:
            if encoder.layers and isinstance(network_of(encoder.layers[0]), TransformerNetwork):
                _freeze(encoder, next(_torch_transformers(nlp.get_pipe_config(name))))
    for layer in models(nlp):
        network_of(layer).set_fast(enabled)


def hold_transformers(nlp: Language, whole: bool) -> None:
    """Whether the pipeline is saved with its transformers, or only with their names."""
    networks = [n for n in map(network_of, models(nlp)) if isinstance(n, FrozenNetwork)]
    if not networks:
        raise InputError("The pipeline has no transformer on the fast path.")
    for network in networks:
        network.hold_files(whole)


def _freeze(encoder: Any, settings: dict[str, Any]) -> None:
    """Replace the encoder's transformer in PyTorch, and its settings in the config."""
    old: Any = network_of(encoder.layers[0])
    name, width = old.name, encoder.layers[0].get_dim("nO")
    check_family(name, old.pretrained.transformer.config.to_dict())
    encoder.layers[0] = build_frozen_transformer(name, width=width)
    new: Any = network_of(encoder.layers[0])
    new.files, arrays = old.pretrained.files(), old.weights.arrays
    mix = NumpyOps().softmax(arrays["layer_weights"][None])
    zeros = np.zeros(new.adopt(mix).width, dtype=np.float32)
    new.set_projection(zeros, zeros + 1, arrays["projection.weight"], width)
    settings.clear()
    settings.update({"@architectures": "stackparse.FrozenTransformer.v1", "name": name})
    settings.update(layers=[list(range(1, mix.shape[1] + 1))], width=width)


def _torch_transformers(section: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if section.get("@architectures") == "stackparse.Transformer.v1":
        yield section
    for value in section.values():
        if isinstance(value, dict):
            yield from _torch_transformers(value)
